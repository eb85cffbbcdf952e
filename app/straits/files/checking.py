"""Finding every fault in a file of any kind."""

from pathlib import Path

from straits.board.errata import overlay
from straits.board.faults import map_faults
from straits.board.spec import MapSpec
from straits.files import documents, limits, maps, scenarios
from straits.files.errors import FaultyFile
from straits.files.saves import load_game
from straits.rules.core.components import Sheet
from straits.rules.games import GAMES


def check(name: str) -> str:
    """The kind of a sound file or scenario. For any other, FileError with all its faults."""
    path = Path(name)
    if scenarios.is_scenario(name):
        scenarios.load_kit(name, {})
        return "setup"
    kind, data = documents.load(path)
    match kind:
        case "setup":
            scenarios.load_kit(path, {})
        case "save":
            load_game(path)
        case "map":
            _check_map(path, documents.convert(path, data, MapSpec))
        case "counters":
            limits.UNITS.hold(len(documents.convert(path, data, Sheet).units), path, "units")
        case "tables":
            # Tables do not name their game: the folder does, or else the keys that they share.
            likeliest = max(
                GAMES.values(), key=lambda r: len(data.keys() & r.tables.__struct_fields__)
            )
            documents.convert(path, data, GAMES.get(path.parent.name, likeliest).tables)
        case "errata":
            errata = documents.convert(path, data, maps.ErrataFile).errata
            limits.ERRATA.hold(len(errata), path, "errata")
            if (beside := path.with_name("map.toml")).is_file():
                corrected = overlay(documents.read(beside, "map", MapSpec), "map", errata)
                _check_map(path, documents.convert(path, corrected, MapSpec, "map"))
    return kind


def _check_map(path: Path, spec: MapSpec) -> None:
    limits.hold_map(path, spec)
    if faults := map_faults(spec):
        raise FaultyFile(path, faults)
