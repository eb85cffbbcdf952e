"""Two games that differ only in what one side's enemy does in secret.

`Twins.alike` plays a pair on, and checks that a side can tell them apart only as the rules allow.
`twin_pair` gives a pair from the middle of each of `SECRET_GAMES`, for a test of anything that is
shown to one side, and `screens` gives all that the controllers show.
"""

import random
from functools import cache

import msgspec

import straits
from straits.ai.kinds import create_player
from straits.ai.player import SCRIPT, ask
from straits.control.naval.map_marks import last_orders
from straits.control.play.controller import PlayController
from straits.games.strike.rules import options
from straits.games.strike.rules.state import COURSES
from straits.rules.naval.orders import AssignShips, joinable
from tests import playthroughs

SEA_GAMES = [
    ("indian-ocean/easter-sunday", "japan"),
    ("indian-ocean/easter-sunday", "allies"),
    ("leyte/historical", "allies"),
]
"""A scenario of each sea game, with each side from which something is hidden."""
SECRET_GAMES = [*SEA_GAMES, ("strike/colombo", "japan"), ("strike/colombo", "allies")]

REVEALING = {
    *("contact", "sighted", "battle", "fire", "loss", "result"),
    *("naval.contact-moved", "ocean.no-submarine"),
    *("leyte.marker-laid", "leyte.marker-moved", "leyte.marker-gone", "leyte.troops-landed"),
}
"""The kinds and types of event by which the rules tell a side something of the enemy."""


def known(game, side):
    """All that a side can find out, refusals included."""
    ours = game.active == side
    return {
        "view": msgspec.json.encode(game.view(side)),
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


def screens(game, side):
    """Every screen that a side can call up when it is to decide, by a name for each."""
    controller = PlayController(game)
    controller.lift()
    assert controller.screen.view.side == side
    shown = {"orders": controller.screen}
    bases = getattr(game.context, "bases", ())
    for hex in sorted({*bases, *(u.hex for u in shown["orders"].view.units if u.hex)}):
        controller.hover(hex)
        shown[f"pointing at {hex}"] = controller.screen
    controller.hover("")
    controller.play_last_turn()
    while controller.playing_back:
        shown[f"last turn {len(shown)}"] = controller.screen
        controller.advance_playback()
    replay = controller.replay()
    for step in range(replay.last + 1):
        replay.go_to(step)
        shown[f"replay {step}"] = replay.screen
    return shown


def any_order(game):
    """The enemy's choices, but for an offer to let the clock run, which is made in the open."""
    return [action for action in game.actions() if action.verb != "wait"]


def no_marker_moves(game):
    """Japan's choices at Leyte that give no marker a new course, or change what is under one."""
    ctx, quiet = game.context, ("select", "back", "end", "target", "rebase")
    for action in game.actions():
        if action.verb in quiet or (action.verb == "course" and ctx.is_submarine(action.force)):
            yield action
    for id in ctx.forces("japan"):
        for other in joinable(ctx, id) if len(ships := ctx.real_ships([id])) > 1 else ():
            yield AssignShips((ships[-1],), other)


class Twins:
    """`side` does the same in both games. Its enemy plays each by different chance.

    Both begin with the actions `opening`. `choices` gives the enemy's secret orders.
    """

    def __init__(self, scenario, side, seed, choices=any_order, opening=()):
        self.side, self.choices = side, choices
        self.games = [straits.new_game(scenario, seed) for _ in range(2)]
        self.chances = [random.Random(f"{seed}/{n}") for n in range(3)]
        for action in opening:
            for game in self.games:
                game.apply(action)

    def enemy_plays(self):
        """Yields what the side knew before and after each of the enemy's secret orders."""
        for game, chance in zip(self.games, self.chances, strict=False):
            while game.active not in (self.side, None) and not game.decision.seen_by:
                before, action = known(game, self.side), chance.choice([*self.choices(game)])
                game.apply(action)
                if action.verb != "end" and game.active == before["active"]:
                    yield before, known(game, self.side)

    def we_play(self):
        """Takes one action in both games: the side's own, or one that is made in the open."""
        action = self.chances[2].choice(self.games[0].actions())
        for game in self.games:
            game.apply(action)

    def alike(self, last_turn):
        """Yields the games at each of the side's decisions, until a rule tells them apart."""
        a, b = self.games
        while a.active and a.context.state.turn <= last_turn:
            for before, after in self.enemy_plays():
                assert before == after
            if differing := self.first_difference():
                assert REVEALING & {name for e in differing for name in (e.kind, e.type)}, differing
                return
            if not a.active or _in_battle(a) != _in_battle(b):
                return
            assert known(a, self.side) == known(b, self.side)
            if a.active == self.side:
                yield a, b
            self.we_play()

    def first_difference(self):
        """The earliest lines in which the side's two logs differ."""
        a, b = (game.view(self.side).log for game in self.games)
        same = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
        same = min(len(a), len(b)) if same is None else same
        return [*a[same : same + 1], *b[same : same + 1]]


def _in_battle(game):
    """The ships that a surface battle at Leyte shows, with their steps."""
    state = game.context.state
    lines = state.battle.ships.values() if getattr(state, "battle", None) else ()
    return [(id, state.ships[id].steps) for ships in lines for id in ships]


def copy_of(game):
    """A separate game in the same position, which can undo as much."""
    copy = type(game)(game.rules, game.data, game.saved_game())
    copy.history = type(game.history)(list(game.history.entries))
    return copy


def with_other_cards(game, enemy, chance):
    """A copy of a Carrier strike in which the enemy has other cards, aims and courses."""
    twin = copy_of(game)
    ctx, state = twin.context, twin.context.state
    theirs = [(id, state.elements[id]) for id in ctx.in_play(enemy)]
    pack = state.packs[enemy]
    piles = [pack.deck, pack.discards, *(element.hand for _, element in theirs)]
    cards = [card for pile in piles for card in pile]
    chance.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _ in pile]
    seen = {each.card for each in state.shown}
    seen |= {card for side, hand in state.options.items() if side != enemy for card in hand}
    unseen = [card for card in options.DECK if card not in seen]
    state.options[enemy] = chance.sample(unseen, len(state.options[enemy]))
    for id, element in theirs:
        if element.aim and not state.mistaken:
            element.aim = chance.choice([*ctx.terms.targets])
        if ctx.zoned and state.begun and ctx.is_fighter(id):
            element.course = chance.choice(COURSES)
    return twin


def twin_pair(scenario, side):
    """Two new games with `side` to decide. At sea it has just seen a ship sunk in both."""
    if scenario.startswith("strike/"):
        game = straits.new_game(scenario, playthroughs.SEED)
        actions = _stored_actions(scenario)
        while game.active != side or game.context.state.turn < 2:
            game.apply(next(actions))
        return [game, with_other_cards(game, game.context.opponent(side), random.Random(1))]
    seed, records = _twin_records(scenario, side)
    games = [straits.new_game(scenario, seed) for _ in range(2)]
    for game, record in zip(games, records, strict=True):
        for action in record:
            game.apply(action)
    return games


def _stored_actions(scenario):
    stored = playthroughs.FOLDER / f"{scenario.replace('/', '-')}-computer.txt"
    return (line.split(" ", 2)[2] for line in stored.read_text("utf-8").splitlines()[1:])


@cache
def _twin_records(scenario, side):
    """Returns the first seed whose game between scripts gives twins, and their records."""
    for seed in range(playthroughs.SEED, playthroughs.SEED + 20):
        if records := _records_after_a_sinking(scenario, side, seed):
            return seed, records
    raise AssertionError(f"No game of {scenario} gives twins for {side}.")


def _records_after_a_sinking(scenario, side, seed):
    """Follows a game between scripts, and lets the enemy's orders differ at one visit."""
    game = straits.new_game(scenario, seed)
    players = {each: create_player(SCRIPT, game, each) for each in game.sides}
    choices = no_marker_moves if scenario.startswith("leyte") else any_order
    while game.active:
        game.apply(ask(players[game.active], game).action)
        if game.active in (side, None) or game.decision.seen_by:
            continue
        if not any(event.type.endswith("ship-sunk") for event in game.context.log):
            continue
        view = game.view(side)
        if any(e.type.endswith("ship-sunk") for e in view.log[last_orders(view) :]):
            twins = Twins(scenario, side, seed, choices, game.record)
            for a, b in twins.alike(game.context.state.turn):
                if a.context.state != b.context.state:
                    return a.record, b.record
                break
    return None
