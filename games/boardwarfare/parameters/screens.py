"""The unit and terrain editors (BW-156 to BW-158)."""

from games.boardwarfare.screens.kit import Kit


async def edit_units(kit: Kit) -> None:
    await kit.popups.tell("Units", "Not built yet.")


async def edit_terrain(kit: Kit) -> None:
    await kit.popups.tell("Terrain", "Not built yet.")
