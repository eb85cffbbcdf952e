"""The computer's admirals at Leyte Gulf."""

from straits.players.leyte.commander import Commander
from straits.players.player import Hire

PLAYERS: dict[str, Hire] = {"computer": Commander}
