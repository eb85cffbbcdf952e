"""Lists the kinds of player that a game has, and creates them."""

from functools import partial
from hashlib import sha256
from typing import Any

from straits.ai.lookahead import LEVELS, NORMAL, LookaheadPlayer, Planner
from straits.ai.player import SCRIPT, Player, PlayerFactory, PlayerWithSubGame, RandomPlayer
from straits.registry import GAMES
from straits.rules.engine.components import GameData
from straits.rules.engine.engine import Engine

COMPUTER, RANDOM = "computer", "random"


def player_kinds(game: str) -> dict[str, PlayerFactory]:
    """Lists random play, the levels, the computer (which is normal) and the game's scripts.

    In a game with no `Planner`, every level is its script.
    """
    module = GAMES[game]
    if not (scripts := module.load(module.players)):
        return {RANDOM: RandomPlayer}
    planner = module.load(module.planner)
    levels = {
        level: partial(_lookahead_player, planner, level) if planner else scripts[SCRIPT]
        for level in LEVELS
    }
    return {RANDOM: RandomPlayer, **levels, COMPUTER: levels[NORMAL], **scripts}


def _lookahead_player(
    planner: type[Planner[Any]], level: str, data: GameData, side: str, seed: str
) -> Player:
    return LookaheadPlayer(planner(data, side, seed, level))


def create_player(kind: str | PlayerFactory, game: Engine, side: str) -> Player:
    # Hashed, so that a player cannot work out the dice from its own seed.
    seed = sha256(f"{game.seed}/{side}/player".encode()).hexdigest()
    factory = player_kinds(game.rules.id)[kind] if isinstance(kind, str) else kind
    player = factory(game.data, side, seed)
    if kind != RANDOM and (guest := game.rules.guest) and game.rules.plays_sub_game(game.data):
        level = str(kind) if kind in (*LEVELS, COMPUTER) else SCRIPT
        return PlayerWithSubGame(player, player_kinds(guest.id)[level](game.data, side, seed))
    return player
