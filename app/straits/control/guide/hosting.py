"""Which game's guide speaks, when one game sends a strike to another's table."""

from dataclasses import replace

from msgspec import structs

from straits.control.guide.progress import Guide, Memory
from straits.control.screen import Screen

GUEST = "strike"


class Guides:
    """The host's lessons wait while the table is up, and the table's own are given instead."""

    def __init__(self, game: str, screen: Screen, memory: Memory) -> None:
        self._memory = memory
        self.speaking = self._host = Guide(game, screen, memory)
        self._guest: Guide | None = None

    def follow(self, screen: Screen) -> None:
        if screen.view.guest is None:
            self.speaking = self._host
        else:
            screen = _as_guest(screen)
            self.speaking = self._guest = self._guest or Guide(GUEST, screen, self._memory)
        self.speaking.follow(screen)


def _as_guest(screen: Screen) -> Screen:
    """To the host, a whole strike is one decision in one phase."""
    table = screen.view.guest
    view = structs.replace(screen.view, decision=table.asks, phase=f"{table.round} {table.asks}")
    return replace(screen, view=view)
