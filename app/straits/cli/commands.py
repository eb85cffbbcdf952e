"""Declares the commands and their arguments, and prints their answers."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from straits.cli import mail_commands, setup_commands, simulating, vassal_commands
from straits.cli.errors import CommandError, check_side, require_qt
from straits.cli.map_queries import (
    find_or_refuse,
    hex_facts,
    locate_or_refuse,
    pixel_or_refuse,
    route_facts,
)
from straits.control.storage.shelf import Shelf, default_folder, when
from straits.files import checking, maps, shared_games
from straits.files.errors import printable
from straits.files.saves import open_game, read_game
from straits.files.scenarios import scenarios
from straits.hexmap.picture import Picture
from straits.version import VERSION

app = typer.Typer(
    help="Table, rulebook and referee for hex wargames. With no command, `straits [FILE]` opens "
    "the window, on a save or setup if one is given.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(setup_commands.app, name="setup")
app.add_typer(mail_commands.app, name="mail")

MapArgument = Annotated[
    str, typer.Argument(metavar="MAP", help="An id such as malaya, or a map.toml.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
NoErrata = Annotated[bool, typer.Option("--no-errata", help="Leave out the published errata.")]
ScanPercent = Annotated[
    int,
    typer.Option("--scan", min=0, max=100, metavar="PERCENT", help="How strongly any scan shows."),
]
TravelBy = Literal["road", "rail", "sea"]


def _as_text(value: Any) -> str:
    if isinstance(value, dict):
        if "reason" in value:
            return f"{value['title']}: {value['reason']}"
        return "; ".join(f"{key} {_as_text(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(_as_text, value)) if isinstance(value, list) else str(value)


def _print_facts(facts: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(facts))
        return
    for name, value in facts.items():
        if words := _as_text(value):
            print(f"{name.capitalize():<12}{printable(words)}")


def _tell_version(asked: bool) -> None:
    if asked:
        print(f"straits {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_tell_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Holds the options that belong to no command."""


@app.command("scenarios")
def list_scenarios() -> None:
    """List the scenarios."""
    for scenario in scenarios():
        print(f"{scenario.id:<28}{scenario.title} ({', '.join(scenario.sides)})")


@app.command("games")
def list_games(
    finished: Annotated[bool, typer.Option("--all", help="List the finished ones too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the games in progress on the shelf, the last played first."""
    games = [game for game in Shelf(default_folder()).games() if finished or not game.finished]
    for game in games:
        if game.summary is None:
            print(printable(f"straits: {game.path}: {game.problem}"), file=sys.stderr)
    listed = [(game, game.summary) for game in games if game.summary]
    if as_json:
        facts = [
            {
                **{key: getattr(summary, key) for key in ("title", "name", "turn", "active")},
                "played": game.played.astimezone().isoformat(timespec="seconds"),
                "path": str(game.path),
            }
            for game, summary in listed
        ]
        print(json.dumps(facts))
        return
    for game, summary in listed:
        name = f"{summary.name} ({summary.title})" if summary.name else summary.title
        lines = name, f"  {game.progress}", f"  Last played {when(game.played)}", f"  {game.path}"
        print(printable("\n".join(lines)))
    if not listed:
        print("There are no games." if finished else "No game is in progress.")


@app.command()
def inspect(
    map: MapArgument,
    where: Annotated[str | None, typer.Argument(metavar="[HEX|PLACE]")] = None,
    at: Annotated[str | None, typer.Option(metavar="LAT,LON", help="A point on the earth.")] = None,
    pixel: Annotated[
        str | None, typer.Option(metavar="X,Y", help="A pixel of the map's picture.")
    ] = None,
    as_json: AsJson = False,
    no_errata: NoErrata = False,
) -> None:
    """Describe one hex."""
    board = maps.load_board(map, not no_errata)
    match where, at, pixel:
        case str(), None, None:
            hex = find_or_refuse(board, where)
        case None, str(), None:
            hex = locate_or_refuse(board, at)
        case None, None, str():
            hex = pixel_or_refuse(board, pixel)
        case _:
            raise CommandError("Give either a hex or place, --at LAT,LON or --pixel X,Y.")
    _print_facts(hex_facts(board, hex), as_json)


@app.command()
def route(
    map: MapArgument,
    start: Annotated[str, typer.Argument(metavar="FROM")],
    end: Annotated[str, typer.Argument(metavar="TO")],
    by: Annotated[TravelBy | None, typer.Option(help="Keep to this, and count hexes.")] = None,
    as_json: AsJson = False,
    no_errata: NoErrata = False,
) -> None:
    """Find the best route between two hexes or places."""
    board = maps.load_board(map, not no_errata)
    ends = find_or_refuse(board, start), find_or_refuse(board, end)
    _print_facts(route_facts(map, board, *ends, by, not no_errata), as_json)


@app.command()
def render(
    source: Annotated[str, typer.Argument(metavar="MAP|SCENARIO|FILE")],
    out: Annotated[Path, typer.Option("-o", "--out", help="A .png, .svg or .pdf file.")],
    side: Annotated[str | None, typer.Option(help="Show what this side knows.")] = None,
    no_errata: NoErrata = False,
    scan: ScanPercent = 100,
) -> None:
    """Draw a map or a position. It needs no screen."""
    if maps.is_map(source):
        board, view, game_id = maps.load_board(source, not no_errata), None, ""
    else:
        game = open_game(source, {"errata": False} if no_errata else {})
        if no_errata and game.data.options["errata"]:
            raise CommandError(
                f"{source}: a save is drawn as it is played, and this one has the errata."
            )
        side = check_side(game, side, needed=game.secrets)
        board, view, game_id = game.data.board, game.view(side or game.sides[0]), game.rules.id
    require_qt(windowed=False)
    from straits.ui.export.render import render

    render(board, out, view, game_id, scan / 100)


@app.command()
def report(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save.")],
    out: Annotated[Path, typer.Option("-o", "--out", help="An .html file.")],
    side: Annotated[
        str | None, typer.Option(help="Tell it as this side knew it, with its private notes.")
    ] = None,
) -> None:
    """Write an after-action report, as one page with its pictures inside."""
    from straits.control.replay.report import gather_report, needs_side

    if out.suffix.lower() not in (".html", ".htm"):
        raise CommandError(f"{out}: a report's name must end in .html")
    game = read_game(file)
    side = check_side(game, side, needed=needs_side(game))
    require_qt(windowed=False)
    from straits.ui.export.report.page import write_report

    write_report(gather_report(game, side or "", [side] if side else []), out)


@app.command("print")
def print_and_play(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|FILE")],
    out: Annotated[Path, typer.Option("-o", "--out", help="A .pdf file.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper.")] = "a4",
    hex_mm: Annotated[
        float | None, typer.Option(metavar="N", help="A hex's width, side to side; 19 if left out.")
    ] = None,
    scan: ScanPercent = 100,
) -> None:
    """Make a PDF of the map, counters and tables, to print, cut out and play on."""
    data = open_game(source).data
    if hex_mm is not None and not data.board.hexes:
        raise CommandError(f"{source} is played without a map, so --hex-mm has nothing to measure.")
    require_qt(windowed=False)
    from straits.ui.export.print_and_play import pdf as printing

    try:
        width = printing.HEX_MM if hex_mm is None else hex_mm
        printing.print_and_play(data, out, paper, width, scan / 100)
    except printing.PrintError as error:
        raise CommandError(str(error)) from None


app.command("import")(vassal_commands.import_module)
app.command("export")(vassal_commands.export_module)


@app.command()
def share(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|FILE", help="A setup.")],
    out: Annotated[Path, typer.Option("-o", "--out", help="A .straits file.")],
) -> None:
    """Pack a setup with its map, counters, tables and pictures, to send to a friend."""
    shared_games.share(source, out)


@app.command()
def check(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """List every fault in a map, setup or save."""
    print(f"{file}: a sound {checking.check(file, _decoding_fault)} file.")


def _decoding_fault(picture: Picture) -> str:
    require_qt(windowed=False)
    from straits.ui.drawing.picture_decoding import decoding_fault

    return decoding_fault(picture)


@app.command()
def simulate(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|FILE")],
    games: Annotated[int, typer.Option(min=1, help="How many to play.")] = 10,
    seed: Annotated[int, typer.Option(help="The first game's seed.")] = 0,
    player: Annotated[
        list[str] | None, typer.Option(metavar="SIDE=KIND", help="Who plays.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many to play at once.", show_default="all cores")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play games without people. A side is played at random unless --player says otherwise."""
    facts = simulating.simulate(source, games, seed, player or [], jobs, by_name=not as_json)
    _print_facts(facts, as_json)
