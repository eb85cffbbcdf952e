"""Where the files that come with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package; a checkout keeps them beside app/.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]


def folder(name: str) -> Path:
    """One of maps, counters and docs/rules."""
    return _ROOT / name


def holds(path: Path) -> bool:
    """Whether this is one of the maps' or the games' own files."""
    within = any(path.is_relative_to(folder(name)) for name in ("maps", "counters"))
    return within and ".." not in path.parts
