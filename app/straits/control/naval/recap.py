"""What a side has seen since it last sat down, with every battle step by step."""

from straits.control.screen import Block, Dice, Text, told
from straits.rules.core.events import Event
from straits.rules.core.views import View
from straits.rules.naval.state import SIGNED

_ROUTINE = ("search", "turn", "phase", "orders", SIGNED)


def since_last_visit(view: View) -> list[Event]:
    visits = (
        n for n, event in enumerate(view.log) if event.kind == SIGNED and event.side == view.side
    )
    return [event for event in view.log[max(visits, default=0) :] if event.kind not in _ROUTINE]


def recap(view: View) -> list[Block]:
    dates = {turn.number: turn.date for turn in view.track}
    blocks: list[Block] = []
    turn = 0
    for event in since_last_visit(view):
        if event.turn != turn:
            turn = event.turn
            blocks.append(Text(dates[turn], "quiet"))
        line, last = told(event), blocks[-1]
        # Squadrons of a kind fire one after another, and read better as one handful of dice.
        if (
            isinstance(line, Dice)
            and isinstance(last, Dice)
            and line.need
            and line.text == last.text
        ):
            line = Dice(last.faces + line.faces, line.text, line.need)
            blocks.pop()
        blocks.append(line)
    return [
        Text("Since you last looked", "heading"),
        *(blocks or [Text("Nothing to report.", "quiet")]),
    ]
