"""Where forces have sailed, as lines on the chart."""

from collections.abc import Iterable, Sequence

from straits.control.screen import Arrow
from straits.rules.core.views import SideView


def wakes(sides: Iterable[SideView], legs: Iterable[tuple[str, str, Sequence[str]]]) -> list[Arrow]:
    """One for each force. A leg is a side, a force and the hexes of one turn, in order of play."""
    tracks: dict[tuple[str, str], list[str]] = {}
    for side, force, hexes in legs:
        track = tracks.setdefault((side, force), [])
        track += [hex for hex in hexes if hex not in track[-1:]]
    colours = {side.id: side.colour for side in sides}
    return [
        Arrow(tuple(hexes), "track", colour=colours[side])
        for (side, _), hexes in tracks.items()
        if len(hexes) > 1
    ]
