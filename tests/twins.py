"""Two games that differ only in what one side's enemy does in secret."""

import random

import straits


def known(game, side):
    """All that a side can find out, refusals included."""
    ours = game.active == side
    return {
        "view": game.view(side).to_dict(),
        "active": game.active,
        "actions": [str(action) for action in game.actions()] if ours else None,
        "can undo": game.can_undo if ours else None,
    }


def answer(game, text):
    """How a game answers an action, which is then taken back."""
    try:
        game.apply(text)
    except straits.IllegalAction as refusal:
        return refusal.rule, refusal.reason
    game.undo()
    return None


class Twins:
    """`side` does the same in both games. Its enemy plays each by different chance."""

    def __init__(self, scenario, side, seed, is_public, options=None):
        self.side, self.is_public = side, is_public
        self.games = [straits.new_game(scenario, seed, options) for _ in range(2)]
        self.chances = [random.Random(f"{seed}/{n}") for n in range(3)]

    def enemy_plays(self):
        """Yields a game after each enemy action that leaves the enemy still deciding."""
        for game, chance in zip(self.games, self.chances, strict=False):
            while game.active not in (self.side, None):
                turn, before = game.view(self.side).turn, known(game, self.side)
                secret = [action for action in game.actions() if not self.is_public(action)]
                game.apply(chance.choice(secret or game.actions()))
                if game.can_undo and game.view(self.side).turn == turn:
                    yield before, known(game, self.side)

    def we_play(self):
        action = self.chances[2].choice(self.games[0].actions())
        for game in self.games:
            game.apply(action)

    def first_difference(self):
        """The earliest lines in which the side's two logs differ."""
        a, b = (game.view(self.side).log for game in self.games)
        same = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
        same = min(len(a), len(b)) if same is None else same
        return [*a[same : same + 1], *b[same : same + 1]]
