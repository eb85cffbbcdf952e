"""Small games and random play, for tests of any layer."""

import itertools
import random
import textwrap

import straits
from straits.ai.simulation import BrokenGame
from straits.files.scenarios import offered_options
from straits.rules.engine.actions import EndPhase

HEADER = 'format = "straits-setup"\nversion = 1\n'


def write_setup(folder, units, terms="", head="last_turn = 3"):
    """A Singapore setup file with only these units."""
    path = folder / "setup.toml"
    text = f'{HEADER}game = "singapore"\ntitle = "Test"\n{head}\n[terms]\nfall = [10]\n{terms}\n'
    path.write_text(f"{text}[units]\n{textwrap.dedent(units)}", encoding="utf-8")
    return path


def random_actions(game, seed, limit=None):
    """Plays at random, yielding each action before it is applied."""
    chance = random.Random(seed)
    for _ in itertools.islice(itertools.count(), limit):
        if game.active is None:
            return
        action = chance.choice(game.actions())
        yield action
        game.apply(action)


def played(scenario, seed, actions):
    game = straits.new_game(scenario, seed)
    for _ in random_actions(game, seed, actions):
        pass
    return game


def until(game, wanted):
    """Ends each phase, or takes the first choice, until some action is one that is wanted."""
    while not any(map(wanted, game.actions())):
        game.apply(EndPhase() if EndPhase() in game.actions() else game.actions()[0])
    return game


def press_action(controller, action):
    """Presses the button for an action, which may be given as text."""
    controller.press(controller._game.checked(action))


def order(controller, action):
    """Gives a controller an action, and ends a phase anyway if it asks about what is left."""
    press_action(controller, action)
    if any(button.label == "End anyway" for button in controller.screen.buttons):
        press_action(controller, action)


def everything(game):
    """All that the public interface shows."""
    views = [game.view(side).to_dict() for side in game.sides]
    return views, [str(action) for action in game.actions()], game.active


def option_sets(scenario):
    ids = [option.id for option in offered_options(scenario)]
    choices = itertools.product((True, False), repeat=len(ids))
    return [dict(zip(ids, values, strict=True)) for values in choices]


def check_invariants(game):
    """Raises BrokenGame if the position breaks the rules, or a die roll can be undone."""
    if faults := game.faults():
        raise BrokenGame(game, "; ".join(map(str, faults)))
    if game.context.undo_barrier and game.can_undo:
        raise BrokenGame(game, "a die roll can be undone.")


def asking(scenario, decision):
    """A game of random play that has come to a kind of decision."""
    for seed in range(20):
        game = straits.new_game(scenario, seed)
        for _ in random_actions(game, seed):
            if game.decision.kind == decision:
                return game
    raise LookupError(f"No game of {scenario} came to {decision}.")
