"""How `retro inspect` describes a world of Blobbos."""

from formats import blobbos
from formats.identify import BY_NAME
from retro.sdk.inspection import Description, FileFormat


def formats() -> list[FileFormat]:
    """Return the formats of the game's own files."""
    return [FileFormat(BY_NAME["blobbos"], _world)]


def _world(world: blobbos.World) -> Description:
    facts = []
    lines = [f"Blobbos: {len(world.blobbos)}"]
    for blobbo in world.blobbos:
        traits = blobbos.Traits.of(blobbo.genome)
        facts.append({"x": blobbo.x, "y": blobbo.y, "genome": blobbo.genome.hex()} | traits._asdict())
        words = ", ".join("-".join(map(str, word)) for word in traits.words)
        padded = "" if traits.padded_pitch is None else f" ({traits.padded_pitch} if the genome is padded)"
        looks = f"body #{bytes(traits.body).hex()}, pattern {traits.pattern} in #{bytes(traits.pattern_colour).hex()}"
        lines.append(f"at {blobbo.x:g},{blobbo.y}: {looks}; words {words}; pitch {traits.pitch}{padded}")
    return Description({"blobbos": facts}, lines)
