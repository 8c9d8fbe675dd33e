"""Prints the table of one of a game's levels against its league."""

import click

from retro.rules.options import named_values
from tests.league.runner import pooled, series, strategies

SLOW_GAMES = ("boardwarfare", "strego")


@click.command()
@click.argument("game")
@click.option("--level", default="computer:hard", show_default=True)
@click.option("--against", multiple=True, help="A strategy, or a player such as computer. Default: every strategy.")
@click.option("--games", type=click.IntRange(1), help="Against each. Default: 200, or 24 in Strego and Board Warfare.")
@click.option("--seed", default=1, show_default=True, help="That of the first pair of games.")
@click.option("--map", "maps", multiple=True, help="Default: every bundled one.")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE")
def main(game, level, against, games, seed, maps, options):
    """Play a level of GAME against each strategy of tests/league/GAME.py, with the first move shared evenly."""
    league = strategies(game)
    games = games or (24 if game in SLOW_GAMES else 200)
    print(f"{level} in {game}, {games} games against each, from seed {seed}\n")
    print("| against | won | drawn | lost | most lost on one map |\n|---|---|---|---|---|")
    for name in against or league:
        by_map = series(game, level, league.get(name, name), games, seed, maps, named_values(options))
        total = pooled(by_map)
        file, worst = max(by_map.items(), key=lambda item: item[1]["lost"] / item[1].total())
        most_lost = f"{worst['lost']} of {worst.total()} on {file}" if worst["lost"] else "none"
        print(f"| {name} | {total['won']} | {total['drawn']} | {total['lost']} | {most_lost} |", flush=True)


if __name__ == "__main__":
    main()
