"""The players that each game has."""

from hashlib import sha256

from straits.players import indian_ocean, leyte, singapore, strike
from straits.players.player import Hire, Player, RandomPlayer, WithGuest
from straits.rules.core.engine import Engine

COMPUTER, RANDOM = "computer", "random"

_BY_GAME: dict[str, dict[str, Hire]] = {
    "singapore": singapore.PLAYERS,
    "leyte": leyte.PLAYERS,
    "indian-ocean": indian_ocean.PLAYERS,
    "strike": strike.PLAYERS,
}
"""Besides the computer, a game has cheap plans that its rules must not reward."""


def kinds(game: str) -> dict[str, Hire]:
    return {RANDOM: RandomPlayer, **_BY_GAME.get(game, {})}


def hire(kind: str, game: Engine, side: str) -> Player:
    # Hashed, so that a player cannot work out the dice from its own seed.
    seed = sha256(f"{game.seed}/{side}/player".encode()).hexdigest()
    player = kinds(game.rules.id)[kind](game.kit, side, seed)
    if kind == RANDOM or not (guest := game.rules.guest) or not game.rules.hosts(game.kit):
        return player
    return WithGuest(player, kinds(guest.rules.id)[COMPUTER](game.kit, side, seed))
