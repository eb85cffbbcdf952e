"""Stored games that pin behaviour. After a deliberate change: `python -m tests.playthroughs`.

That takes the start of a name, to renew only some. The computer's games are its script's.
A file has one line for the start and one for each action: a digest of each side's view, and the
action that led to it.
"""

import json
import re
import sys
from hashlib import sha256
from pathlib import Path

from msgspec import to_builtins
from msgspec.json import encode, format
from msgspec.structs import replace

import straits
from straits.ai.kinds import COMPUTER, RANDOM, create_player
from straits.ai.player import SCRIPT, KnownGame

FOLDER = Path(__file__).parent / "samples" / "playthroughs"
SEED = 1942
EVENT_KEYS = "turn kind text side hexes units rule rolls audience points".split()  # noqa: SIM905

PLAYTHROUGHS = {
    f"{scenario.id.replace('/', '-')}-{player}": (scenario.id, player, {})
    for scenario in straits.scenarios()
    for player in (RANDOM, COMPUTER)
}
PLAYTHROUGHS["indian-ocean-strike-table-computer"] = (
    "indian-ocean/easter-sunday",
    COMPUTER,
    {"strike-table": True},
)


class ViewDigest:
    """Digests one side's views in turn. Each line of the log is hashed only once."""

    def __init__(self):
        self._log, self._log_hash = (), sha256()

    def of(self, view):
        if view.log[: len(self._log)] != self._log:
            self._log, self._log_hash = (), sha256()
        for event in to_builtins(view.log[len(self._log) :]):
            self._log_hash.update(json.dumps([event[key] for key in EVENT_KEYS]).encode())
        self._log = view.log
        # As json.dumps with sorted keys would write it, but several times as fast.
        rest = format(encode(replace(view, log=()).to_dict(), order="sorted"), indent=0).decode()
        rest = re.sub(r"[^ -~]", lambda letter: json.dumps(letter[0])[1:-1], rest)
        return sha256(self._log_hash.digest() + rest.encode()).hexdigest()[:6]


def play(name):
    """Yields the lines of a playthrough as today's code plays it."""
    scenario, player, options = PLAYTHROUGHS[name]
    game = straits.new_game(scenario, SEED, options)
    kind = SCRIPT if player == COMPUTER else player
    players = {side: create_player(kind, game, side) for side in game.sides}
    digests, action = {side: ViewDigest() for side in game.sides}, "(start)"
    while True:
        known = {side: KnownGame(game, side) for side in game.sides}
        yield " ".join([*(digests[side].of(known[side].view) for side in known), str(action)])
        if (side := game.active) is None:
            return
        action = players[side].choose(known[side]).action
        game.apply(action)


if __name__ == "__main__":
    for name in (name for name in PLAYTHROUGHS if name.startswith("".join(sys.argv[1:]))):
        (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in play(name)), "utf-8")
