"""The computer player of the Indian Ocean."""

from straits.players.indian_ocean.admiral import Admiral, hider
from straits.players.player import Hire

PLAYERS: dict[str, Hire] = {"computer": Admiral, "hide": hider}
