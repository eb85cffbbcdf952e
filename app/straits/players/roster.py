"""The players that each game has."""

from hashlib import sha256
from importlib import import_module

from straits.players.player import Hire, Player, RandomPlayer, WithGuest
from straits.rules.core.engine import Engine

COMPUTER, RANDOM = "computer", "random"

_BY_GAME = {
    "singapore": "straits.players.singapore",
    "leyte": "straits.players.leyte",
    "indian-ocean": "straits.players.indian_ocean",
    "strike": "straits.players.strike",
}
"""The package that has each game's PLAYERS. It is not imported until one of them is wanted."""


def has_computer(game: str) -> bool:
    return game in _BY_GAME


def kinds(game: str) -> dict[str, Hire]:
    """Besides the computer, a game has cheap plans that its rules must not reward."""
    own = import_module(_BY_GAME[game]).PLAYERS if game in _BY_GAME else {}
    return {RANDOM: RandomPlayer, **own}


def hire(kind: str, game: Engine, side: str) -> Player:
    # Hashed, so that a player cannot work out the dice from its own seed.
    seed = sha256(f"{game.seed}/{side}/player".encode()).hexdigest()
    player = kinds(game.rules.id)[kind](game.kit, side, seed)
    if kind == RANDOM or not (guest := game.rules.guest) or not game.rules.hosts(game.kit):
        return player
    return WithGuest(player, kinds(guest.rules.id)[COMPUTER](game.kit, side, seed))
