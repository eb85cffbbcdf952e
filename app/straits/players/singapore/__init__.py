"""The computer's generals in Malaya."""

from functools import partial

from straits.players.player import Hire
from straits.players.singapore.general import General
from straits.players.singapore.staff import Plan

PLAYERS: dict[str, Hire] = {
    "computer": General,
    "fortress": partial(General, plan=Plan.FORTRESS),
    "stand-fast": partial(General, plan=Plan.STAND_FAST),
}
