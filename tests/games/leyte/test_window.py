"""Leyte Gulf, played in the real window."""

import random
from collections import Counter

import pytest

import straits
from straits.control.screen import Chances, Counters, Timetable
from straits.games.leyte.rules.actions import Deploy, PlaceDummy
from straits.rules.engine.actions import Back, EndPhase
from straits.rules.naval.orders import AssignShips
from tests.playing import order, press_action
from tests.ui.mouse import Mouse
from tests.ui.test_curtain import fidget, pixels, pry

HISTORICAL, FREE = "leyte/historical", "leyte/free"
GULF = "0808"


def block(mouse, kind):
    return next(each for each in mouse.screen.card if isinstance(each, kind))


def go_on(mouse):
    if mouse.screen.curtain:
        mouse.lift()
    else:
        mouse.press(next(button.label for button in mouse.screen.buttons if button.primary))


def strike(mouse):
    """At the first marker in reach. Says whether there was one."""
    markers = {unit.hex for unit in mouse.screen.view.units if unit.kind == "contact"}
    aims = {button.label for button in mouse.screen.card[1].buttons}
    name = mouse.window.controller.board.name
    hex = next((hex for hex in sorted(markers) if f"Ships at {name(hex)}" in aims), None)
    if hex:
        mouse.click(hex)
        assert sum(each.chance for each in block(mouse, Chances).outcomes) == pytest.approx(1)
        if not (aircraft := block(mouse, Counters)).chosen:
            mouse.pick(aircraft.units[0].id)
        mouse.press("Launch the strike")
    return bool(hex)


def shoot(mouse):
    """At the last target on the board. The result must be the one foretold for the die."""
    stations = mouse.window.play.area.below.ships.values()
    target = [each for each in stations if each.combatant.role in ("target", "aimed")][-1]
    mouse.click_on(target)
    assert target.combatant.role == "aimed"
    foretold, name = block(mouse, Chances).outcomes, target.unit.name
    seen = len(mouse.screen.view.log)
    mouse.press("Fire")
    if not mouse.screen.view.result:
        shot = mouse.screen.view.log[seen]
        outcome = next(each for each in foretold if shot.rolls[0].faces[0] in each.faces)
        assert name in shot.text
        assert outcome.text.lower() in shot.text


def test_the_battle_is_played_from_the_start_screen_to_its_verdict(window, monkeypatch):
    new_game = straits.new_game
    monkeypatch.setattr(
        straits, "new_game", lambda id, seed, options=None: new_game(id, 1, options)
    )
    mouse = Mouse(window)
    mouse.click_on(window.start.scenarios[HISTORICAL])
    mouse.click_on(window.start.scenario_panel.begin)
    mouse.lift()
    for force in "j:kurita", "j:shima", "j:ozawa":
        mouse.choose(force)
        mouse.click(GULF)
    mouse.choose("j:kurita")
    mouse.pick("j:nishimura")
    mouse.click(GULF)
    assert sum(force.course == (GULF,) for force in mouse.screen.view.detail.forces) == 4

    strikes, firers = 0, Counter()
    while not (view := mouse.screen.view).result:
        assert mouse.screen.notice is None
        asked = "" if "Go on" in mouse.answers() else view.decision
        if asked in ("stand", "fire", "pursue"):
            assert view.side == "allies"
            assert window.play.area.below.isVisible()
            assert window.play.prompt.badge.lines[1].lower() == view.active
        if asked == "launch" and strike(mouse):
            strikes += 1
        elif asked == "fire" and firers[view.active] >= 3:
            mouse.press("All fire at will")
        elif asked == "fire":
            firers[view.active] += 1
            shoot(mouse)
            assert not mouse.screen.curtain
        else:
            go_on(mouse)
    assert strikes
    assert any(event.text.startswith("Allied air attack") for event in view.log)
    assert set(+firers) == {"japan", "allies"}
    assert window.play.area.result.isVisible()
    assert window.play.area.below is None


def test_the_plot_shows_where_a_force_will_be_after_each_impulse(window):
    window.new_game(HISTORICAL, {}, seed=1)
    mouse = Mouse(window)
    mouse.lift()
    assert block(mouse, Timetable).now == (0, 1)
    # By day a fast force moves in both impulses, and a slow one only in the afternoon.
    for id, hours in ("j:shima", ["noon", "dusk"]), ("j:nishimura", ["dusk"]):
        press_action(window.controller, f"course {id} {GULF}")
        window.controller.pick(id)
        route = next(force.route for force in mouse.screen.view.detail.forces if force.id == id)
        lit = {glow.hex: glow.label for glow in mouse.screen.highlights}
        assert lit == dict(zip(route, hours, strict=False))


def test_the_free_scenario_lets_japan_choose_a_station_and_the_allies_a_beach(window):
    window.new_game(FREE, {}, seed=1)
    mouse = Mouse(window)
    mouse.lift()
    id, hexes = next(iter(mouse.screen.view.detail.stations.items()))
    window.controller.pick(id)
    mouse.press("Begin elsewhere")
    elsewhere = next(hex for hex in hexes if id not in mouse.units_in(hex))
    mouse.click(elsewhere)
    assert id in mouse.units_in(elsewhere)
    mouse.press("Back")
    mouse.press("End the plot")
    mouse.lift()
    detail = mouse.screen.view.detail
    convoy = next(f.id for f in detail.forces if any(ship.type == "TR" for ship in f.ships))
    window.controller.pick(convoy)
    beach = max(detail.sites)
    mouse.press(f"Land at {window.controller.board.name(beach)}")
    assert next(f.course for f in mouse.screen.view.detail.forces if f.id == convoy) == (beach,)


def secret_orders(game, chance):
    """A plot that differs in all that is hidden, and leaves the markers where they lie."""
    for _ in range(12):
        hidden = (
            a
            for a in game.actions()
            if not isinstance(a, EndPhase | AssignShips | PlaceDummy | Deploy)
        )
        yield chance.choice(list(hidden))
    if Back() in game.actions():
        yield Back()
    for force in game.view("japan").detail.forces:
        yield f"course {force.id} {force.hex}"
    yield f"assign {chance.choice(['yamato', 'nagato', 'kongo', 'haruna'])} j:nishimura"
    yield EndPhase()


def script(chance):
    """As far as the Allies' first orders of the night; and their log by then."""
    game, actions = straits.new_game(HISTORICAL, 1), []
    while game.active == "japan" or game.view("allies").turn < 2:
        first = not actions
        for action in secret_orders(game, chance) if first else [EndPhase()]:
            game.apply(action)
            actions.append(action)
    return [*actions, EndPhase()], game.view("allies").log


def sittings(window, actions):
    """Every curtain, and everything that the Allies are shown."""
    window.new_game(HISTORICAL, {}, 1)
    mouse, shown, chance = Mouse(window), [], random.Random(str(actions))
    for action in actions:
        if "Go on" in mouse.answers():
            shown.append(pixels(window))
            window.controller.press(mouse.screen.buttons[0].command)
        if mouse.screen.curtain:
            shown.append(pixels(window))
            mouse.lift()
            if mouse.screen.view.side == "allies":
                shown += pry(window, GULF)
        if mouse.screen.view.side == "allies":
            shown.append(pixels(window))
        elif action == EndPhase():
            fidget(window, chance)
        order(window.controller, action)
        assert mouse.screen.notice is None
    return shown


def twins():
    """Two scripts whose differences no rule has yet revealed to the Allies."""
    chance, by_log = random.Random(1), {}
    for _ in range(40):
        actions, log = script(chance)
        if by_log.setdefault(repr(log), actions) != actions:
            return by_log[repr(log)], actions
    pytest.fail("Every game was revealed.")


def test_games_that_differ_only_in_japans_secrets_give_the_allies_the_same_pixels(launch):
    guided = (launch(newcomer=name) for name in ("first", "second"))
    first, second = (sittings(next(guided), actions) for actions in twins())
    assert len(first) >= 12
    assert [n for n, (a, b) in enumerate(zip(first, second, strict=True)) if a != b] == []
