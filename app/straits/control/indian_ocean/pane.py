"""What the panes of the orders screen share."""

from straits.control.mode import Mode, Seat
from straits.control.screen import Button
from straits.rules.indian_ocean.sight import Detail

CHOSEN = "chosen"
"""The memo's key for the force, base, squadron or target that is being looked at."""
BACK = Button("leave", "Back")
STRIKE_AT = "strike at "


class Pane(Mode):
    """Orders for one thing. `id` is what was chosen."""

    def __init__(self, seat: Seat, id: str = "") -> None:
        super().__init__(seat)
        self.id = id
        self.detail: Detail = seat.view.detail

    def leave(self) -> None:
        self.seat.memo.pop(CHOSEN, None)

    def pick(self, unit: str) -> None:
        self.seat.memo[CHOSEN] = unit
