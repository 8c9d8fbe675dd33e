"""The arguments of every command, and the way from an error to an exit status.

A command's own module is imported only when it runs, so that `retro --help` loads neither numpy nor pygame.
"""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from formats.errors import BadFile
from formats.text import printable
from retro.cli import streams
from retro.cli.common import BAD_INPUT, FAILED, Terminated, handling_notices, warn
from retro.rules.options import BadUsage

MAX_GAMES = 1_000_000_000
DEFAULT_PORT = 8642

_PATH = click.Path(path_type=Path, readable=False)
_SEED = click.option("--seed", type=int, help="Seed for the dice. Default: a new one each time.")
_OPTION = click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="One of the game's options.")


def _run_flags(command: Callable[..., int]) -> Callable[..., int]:
    """Add the flags of every command that runs a program on the machine."""
    for option in (
        click.option("--screenshot", type=_PATH, metavar="PNG", help="Write the last picture."),
        click.option("--headless", is_flag=True, help="Open no window: end with the script, or with the game."),
        click.option("--script", type=_PATH, metavar="FILE", help="Take these steps first."),
        click.option("--record", type=_PATH, metavar="REC", help="Record here, not among the automatic recordings."),
    ):
        command = option(command)
    return command


class _GameCommand(click.Command):
    """A command whose help ends with the players and options of the game that was named, or of all games."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keep the arguments, since --help is answered before the game's name is parsed."""
        ctx.meta["words"] = [word.lower() for word in args]
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write a section of help for each game."""
        # Imported late, since it brings in numpy.
        from retro.runtime import catalogue

        for name in [name for name in catalogue.names() if name in ctx.meta["words"]] or catalogue.names():
            try:
                port = catalogue.port(name)
            except BadUsage as error:
                with formatter.section(name):
                    formatter.write_text(printable(str(error)))
                continue
            with formatter.section(f"{name} ({port.title}, by {port.author})"):
                if self.name != "edit":
                    takes_bots = port.game and self.name != "serve"
                    bots = " Your own: bot:FILE.py or bot:MODULE." if takes_bots else ""
                    formatter.write_text(f"Players: {', '.join(port.player_names)}.{bots}")
                    options = port.options
                elif port.editor:
                    options = port.editor.options
                else:
                    formatter.write_text("It has no editor.")
                    options = ()
                if options:
                    formatter.write_dl([(f"{option.name}={option.usage}", option.help) for option in options])


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="retro-wargames")
@click.option("--script", type=_PATH, metavar="FILE", help="Take these steps in the launcher, and in what it starts.")
@click.option("--headless", is_flag=True, help="Open no window for the launcher: end with the script.")
@click.option("--screenshot", type=_PATH, metavar="PNG", help="Write the launcher's last picture.")
@click.pass_context
def retro(ctx: click.Context, /, **running: Any) -> int | None:
    """Strategy games of the 1990s on a simulated PC. With no command, the launcher starts."""
    if ctx.invoked_subcommand:
        if any(running.values()):
            raise click.UsageError(f"flags go after the command: retro {ctx.invoked_subcommand} ...")
        return None
    from retro.cli.launcher import launcher

    return launcher(**running)


@retro.command(cls=_GameCommand)
@click.argument("game")
@click.argument("file", required=False)
@_SEED
@click.option("--players", metavar="A,B", help="Who plays each seat. Default: human,computer.")
@_OPTION
@click.option("--skip-title", is_flag=True, help="Begin the game at once, as the launcher's New game does.")
@_run_flags
def play_command(**arguments: Any) -> int:
    """Play GAME. FILE is a scenario, map, save, recording, archive, disk or folder, or a bundled name."""
    from retro.cli.play import play

    return play(**arguments)


@retro.command()
@click.argument("rec", type=_PATH, required=False)
@click.option("--turn", type=click.IntRange(1), metavar="N", help="Go back to the start of this round.")
def resume_command(rec: Path | None, turn: int | None) -> int:
    """Go on with the game in a recording, or with the last one played."""
    from retro.cli.resume import resume

    return resume(rec, turn)


@retro.command()
@click.argument("rec", type=_PATH)
@click.option("--rules", is_flag=True, help="Show its actions through today's screens.")
@click.option(
    "--export", type=_PATH, metavar="OUT", help="Write OUT.gif, or numbered pictures for OUT.png, and open no window."
)
def replay_command(rec: Path, rules: bool, export: Path | None) -> int:
    """Watch a recording."""
    from retro.cli.replay import replay

    return replay(rec, rules, export)


@retro.command()
@click.argument("paths", type=_PATH, nargs=-1, required=True, metavar="REC-OR-FOLDER...")
@click.option("--rules", is_flag=True, help="Check actions and states alone, not pictures and sound.")
@click.option("--update", is_flag=True, help="Accept new pictures and sound, and record new scripts.")
@click.option("--force", is_flag=True, help="With --update, accept that a game goes differently too.")
@click.option("--report", type=_PATH, metavar="FOLDER", help="Write one HTML page there, with the pictures.")
@click.option("--junit", type=_PATH, metavar="FILE", help="Write the results as JUnit XML.")
def verify_command(**arguments: Any) -> int:
    """Replay recordings headless, and explain the first difference."""
    from retro.cli.verify import verify_all

    return verify_all(**arguments)


@retro.command()
@click.argument("old", type=_PATH)
@click.argument("new", type=_PATH)
@click.option("--report", type=_PATH, metavar="FOLDER", help="Write one HTML page there, with the pictures.")
def diff_command(**arguments: Any) -> int:
    """Show what differs between two recordings: frames, pictures, fields and actions."""
    from retro.cli.diff import diff

    return diff(**arguments)


@retro.command(cls=_GameCommand)
@click.argument("game")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--output", type=_PATH, metavar="FILE", help="Write the result here, and open no window.")
@_OPTION
@_run_flags
def edit_command(**arguments: Any) -> int:
    """Open GAME's editor."""
    from retro.cli.edit import edit

    return edit(**arguments)


@retro.command()
@click.argument("file", type=_PATH)
@click.option("--as", "as_", metavar="FORMAT", help="Read it as this format (bgi, ...) or raw view (planar, ...).")
@click.option("--offset", type=click.IntRange(0), metavar="BYTES", help="Where a raw view starts.")
@click.option("--width", type=click.IntRange(1), metavar="PIXELS", help="How wide a raw view is.")
@click.option("--guess", is_flag=True, help="Rank the layouts that a map or tile sheet of unknown format may have.")
@click.option("--json", "as_json", is_flag=True, help="Print the facts as JSON.")
@click.option("--png", type=_PATH, metavar="OUT", help="Write its picture at its own size, or the best guesses.")
@click.option("--extract", type=_PATH, metavar="FOLDER", help="Unpack an archive or disk. Nothing is overwritten.")
@click.option("--script", is_flag=True, help="Print a recording's input as a script that plays the same game.")
@click.option("--actions", is_flag=True, help="Print a recording's action lines.")
def inspect_command(guess: bool, **arguments: Any) -> int:
    """Say what FILE is, or what a folder, archive or disk holds. FILE may lie in one: GAMES.ZIP/ART/A.PCX."""
    from retro.cli import inspect

    return inspect.guess(**arguments) if guess else inspect.inspect(**arguments)


@retro.command(cls=_GameCommand)
@click.argument("game")
@click.argument("file", required=False)
@click.option("--players", required=True, metavar="A,B", help="They take turns at the seats.")
@click.option("--games", type=click.IntRange(1, MAX_GAMES), required=True, metavar="N", help="How many games.")
@_SEED
@_OPTION
@click.option(
    "--record", type=click.Path(file_okay=False, path_type=Path), metavar="FOLDER", help="Keep each game's actions."
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def match_command(**arguments: Any) -> int:
    """Let computer players and bots play GAME against each other, by the rules alone."""
    from retro.cli.match import match

    return match(**arguments)


@retro.command(cls=_GameCommand)
@click.argument("game", required=False)
@click.argument("file", required=False)
@click.option("--players", metavar="A,B", help="Who plays each seat of the new table. Default: human,human.")
@_SEED
@_OPTION
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Listen here. 0.0.0.0 lets your network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", help="0 takes a free one.")
@click.option("--url", metavar="URL", help="The address for links, if a proxy or a router stands in between.")
@click.option("--json", "as_json", is_flag=True, help="Print the links as one line of JSON.")
def serve_command(**arguments: Any) -> int:
    """Let friends play in their browsers, each by a link of his own. With a GAME, it makes a table of that."""
    from retro.cli.serve import serve

    return serve(**arguments)


@retro.command()
@click.argument("folder", type=_PATH)
def site_command(folder: Path) -> int:
    """Write the games into FOLDER as a static site, which plays in a browser with nothing installed. It needs npm."""
    from retro.cli.site import site

    return site(folder)


@retro.command()
@click.option("--json", "as_json", is_flag=True, help="Print the measurements as JSON.")
def bench_command(as_json: bool) -> int:
    """Measure this machine against the project's targets, in about a minute."""
    from retro.cli.bench import bench

    return bench(as_json)


def run(arguments: list[str] | None = None) -> int:
    """Run a command line, report any bad input, and return the exit status."""
    try:
        with handling_notices(warn):
            return int(retro.main(arguments, "retro", standalone_mode=False) or 0)
    except click.ClickException as error:
        if type(error) is click.BadParameter:
            # The line says all about a wrong value; the command's usage would add nothing.
            warn(error.format_message())
        else:
            error.show()
        return BAD_INPUT
    except (BadFile, BadUsage) as error:
        warn(str(error))
        return BAD_INPUT
    except click.Abort:
        return FAILED
    except Terminated as signal:
        return signal.status


def main() -> None:
    """Set this process up, run its command line, and exit."""
    # Else one full collection falls among the imports, and costs a tenth of the time to the first picture.
    gc.set_threshold(10_000)
    # Nothing here multiplies matrices, and numpy's threads for that would spin through each worker's start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdout, sys.stderr = streams.guarded(sys.stdout), streams.guarded(sys.stderr)
    status = run()
    if error := streams.write_error(sys.stdout):
        warn(f"standard output: it cannot be written: {error.strerror}")
        status = BAD_INPUT
    sys.exit(status)
