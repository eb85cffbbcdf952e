"""The computer player of Carrier strike."""

from functools import partial

from straits.players.player import Hire
from straits.players.strike.leader import Leader

PLAYERS: dict[str, Hire] = {
    "computer": Leader,
    "bomb": partial(Leader, arms=True),
    "jettison": partial(Leader, arms=True, jettisons=True),
}
