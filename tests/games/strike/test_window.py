"""Carrier strike in the real window, by mouse and by keyboard."""

from collections import Counter
from itertools import combinations

import msgspec
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import straits
from straits.ai.kinds import COMPUTER
from straits.ai.simulation import play_out
from straits.files.game import Game
from straits.games.strike.control.card_table import ClickElement, ClickHandCard, ClickShownOption
from straits.games.strike.control.card_table_builder import card_table
from straits.games.strike.control.wording import strike_detail
from straits.games.strike.rules.actions import LayAttack
from straits.games.strike.rules.options import DECK
from straits.games.strike.ui.card_table.table_layout import LEAST, lay_out, paint_table
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData
from straits.ui.pages.play.sidebar import LEAST_RECORDS
from tests.games.strike.test_control import OPEN, SCENARIOS, campaign, eager, keys, to_the_table
from tests.ui.mouse import Mouse
from tests.ui.test_curtain import pixels

Key = Qt.Key


def step(mouse):
    """One click of an eager player."""
    screen, view = mouse.screen, mouse.window.play.area.surface
    if screen.curtain:
        mouse.lift()
    elif key := eager(screen.panel):
        mouse.click_on(view.viewport(), view.point_of(key))
        assert mouse.screen != screen
    else:
        mouse.press(closing(mouse) or screen.buttons[-1].label)


def closing(mouse):
    """The button that takes a fighter of the patrol towards the bombers' altitude."""
    flights, buttons = mouse.screen.panel.elements, mouse.answers()
    chosen = next((f for f in flights if f.hotspot.role == "chosen" and not f.striking), None)
    bomber = next((f for f in flights if f.load), None)
    if chosen and bomber and chosen.altitude != bomber.altitude:
        way = "Climb" if chosen.altitude < bomber.altitude else "Dive"
        return way if way in buttons and buttons[way].isEnabled() else None
    return None


def take_up(window, game):
    window._begin(lambda: game)
    return Mouse(window)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_scenario_is_played_to_its_verdict_with_two_hand_overs_a_round(window, scenario):
    window.new_game(scenario, {}, seed=1)
    mouse, hand_overs = Mouse(window), Counter()
    while not mouse.screen.view.result:
        lifting = mouse.screen.curtain
        step(mouse)
        if lifting and (view := mouse.screen.view).decision != "exchange":
            # The patrol answers the last round's attacks and flies the next, with no curtain.
            early = view.decision == "respond" and view.side != view.detail.striker
            hand_overs[view.turn + early] += 1
    log = mouse.screen.view.log
    assert any(event.rule in ("strike.attack", "strike.response") for event in log)
    assert len(hand_overs) > 1
    assert max(hand_overs.values()) <= 2
    assert window.play.area.result.isVisible()


def test_open_hands_have_no_curtain(window):
    window.new_game("strike/blenheims", OPEN, seed=1)
    mouse = Mouse(window)
    assert all(card.rank for card in mouse.screen.panel.far.hand)
    QApplication.processEvents()
    while not mouse.screen.view.result:
        assert not window.play.curtain.isVisible()
        mouse.press("Done")


def test_a_round_is_played_by_keyboard(window):
    window.new_game("strike/colombo", OPEN, seed=1)
    view, play = window.play.area.surface, window.controller

    def press(key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(window.windowHandle(), key, modifier)
        QApplication.processEvents()

    assert view.hasFocus()
    press(Key.Key_Right)
    option = view.cursor_command
    assert view.accessibleDescription().startswith(
        strike_detail(play.screen.view).option_hands["japan"][0].name.capitalize()
    )
    press(Key.Key_Return)
    assert [card.hotspot.command for card in play.screen.panel.shown] == [
        ClickShownOption(option.card)
    ]
    while not keys(play.screen.panel, "ready", ClickHandCard):
        press(Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    first = play.screen.panel.hand.title
    press(Key.Key_N)
    assert play.screen.panel.hand.title != first
    while play.screen.panel.hand.title != first:
        press(Key.Key_N)
    press(Key(Key.Key_1 + keys(play.screen.panel, "ready", ClickHandCard)[0].place))
    if lit := keys(play.screen.panel, "lit"):
        assert view.cursor_command in lit
        press(Key.Key_Space)
    assert len(play.screen.panel.played) == 1
    press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert not play.screen.panel.played


def twin(changed):
    """The patrol's first round, with other cards for Japan if `changed`."""
    game = straits.new_game("strike/colombo", 1)
    while not game.context.state.begun:
        game.apply("end")
    state = game.context.state
    if changed:
        deck = state.packs["japan"].deck
        for id in game.context.in_play("japan"):
            hand = state.elements[id].hand
            deck[:], hand[:] = deck[len(hand) :] + hand, deck[: len(hand)]
        dealt = [card for hand in state.options.values() for card in hand]
        state.options["japan"] = [card for card in DECK if card not in dealt][:5]
    game.restore(game.saved_game())
    return game


def test_the_enemys_cards_change_no_pixel(launch):
    assert twin(True).view("japan").detail != twin(False).view("japan").detail
    sights = []
    for changed in False, True:
        window = launch(newcomer=str(changed))
        mouse = take_up(window, twin(changed))
        mouse.lift()
        view = window.play.area.surface
        seen = [pixels(window)]
        mouse.click_on(view.viewport(), view.point_of(ClickElement("zero-1")))
        sights.append([*seen, pixels(window), [piece.hotspot for piece in view._laid]])
    assert sights[0] == sights[1]


def test_nothing_is_on_the_table_behind_the_curtain(window):
    mouse = take_up(window, twin(False))
    mouse.lift()
    view = window.play.area.surface
    assert view.scene().items()
    mouse.press("Done")
    assert window.play.curtain.isVisible()
    assert not view.scene().items()
    assert not view.accessibleDescription()


def test_a_campaign_swaps_the_table_in_and_out_across_a_save(window, tmp_path):
    mouse, commands = take_up(window, campaign()), window.commands

    def table_is_up():
        area = window.play.area
        chart = area.map.isVisible(), area.tools.isVisible(), area.minimap_frame.isVisible()
        allowed = commands.zoom_in, commands.inspect, commands.minimap, commands.referee
        assert {*chart, *(each.isEnabled() for each in allowed)} == {area.surface is area.map}
        return area.surface is not area.map

    mouse.lift()
    while not table_is_up():
        window.controller.press(EndPhase())
        if mouse.screen.curtain:
            mouse.lift()
    while not (mouse.screen.panel and mouse.screen.panel.hand):
        window.controller.lift() if mouse.screen.curtain else window.controller.press(EndPhase())
    while not (mouse.screen.panel and mouse.screen.panel.played):
        step(mouse)
    before = mouse.screen.panel
    window.controller.save(tmp_path / "strike.straits")
    window.open(tmp_path / "strike.straits")
    mouse.lift()
    assert table_is_up()
    assert [p.card for p in mouse.screen.panel.played] == [p.card for p in before.played]
    play = window.controller
    while play.screen.curtain or play.screen.panel:
        play.lift() if play.screen.curtain else play.press(EndPhase())
    assert not table_is_up()
    assert window.play.map.hasFocus()
    mouse.press("Go on")


def test_a_replay_swaps_the_table_in_and_out(window):
    game = to_the_table(campaign())
    while game.view(game.active).guest:
        game.apply("end")
    game.apply("resign japan")
    take_up(window, game)
    window.commands.replay.trigger()
    page, seen = window.replay, []
    while page.controller.step < page.controller.last:
        assert page.playback.press(Key.Key_Period)
        up = page.area.surface is not page.map
        assert page.map.isVisible() == window.commands.zoom_in.isEnabled() == (not up)
        seen += [up] * (seen[-1:] != [up])
    assert seen == [False, True, False]


def crowd():
    """Fifteen against five, and every attack of the patrol's on the table."""
    game = straits.new_game("strike/colombo", 1)
    parts = game.data.components
    elements = [{"aircraft": "zero"}] * 5 + [{"aircraft": "hurricane"}] * 5
    elements += [{"aircraft": kind, "load": "bombs"} for kind in ("val", "kate")] * 5
    setup = msgspec.structs.replace(parts.setup, terms=parts.setup.terms | {"elements": elements})
    game = Game(
        game.rules, GameData(msgspec.structs.replace(parts, setup=setup), game.data.options), 1
    )
    while not any(isinstance(action, LayAttack) for action in game.actions()):
        game.apply("end")
    while attacks := [action for action in game.actions() if isinstance(action, LayAttack)]:
        game.apply(attacks[len(game.context.state.laid) % len(attacks)])
    return game


def test_a_crowded_sky_hides_nothing(qapp):
    table = card_table(crowd().view("allies"))
    pieces = [p for p in lay_out(table, LEAST) if p.hotspot and p.hotspot.command]
    assert sum(isinstance(piece.hotspot.command, ClickElement) for piece in pieces) == 20
    assert all(QRectF(0, 0, LEAST.width(), LEAST.height()).contains(p.rect) for p in pieces)
    assert not any(a.rect.intersects(b.rect) for a, b in combinations(pieces, 2))


def test_the_table_is_painted_with_no_window_and_keeps_to_its_place(qapp):
    image = QImage(600, 400, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint_table(painter, QRectF(50, 50, 500, 300), twin(False).view("allies"))
    assert [image.pixelColor(x, 200).alpha() for x in (48, 52, 548, 552)] == [0, 255, 255, 0]


def test_the_card_never_scrolls_while_there_is_room_for_it(window):
    window.new_game("strike/colombo", OPEN, seed=1)
    mouse, side = Mouse(window), window.play.sidebar
    for _ in range(30):
        step(mouse)
        for _ in () if keys(mouse.screen.panel, "lit") else mouse.screen.ready:
            window.commands.next_unit.trigger()
            QApplication.processEvents()
            QApplication.processEvents()
            if side.records.height() > LEAST_RECORDS:
                assert not side.card_area.verticalScrollBar().maximum()


@pytest.mark.parametrize("seed", range(4))
def test_every_attack_that_is_laid_lies_on_the_table_once(window, seed):
    def look(game):
        if game.decision and game.decision.kind == "respond":
            table = card_table(game.view(game.active))
            drawn = Counter(
                piece.hotspot.command for piece in lay_out(table, LEAST) if piece.hotspot
            )
            aloft = (element for element in table.elements if not element.down)
            assert all(drawn[each.hotspot.command] == 1 for each in (*table.played, *aloft))

    game = straits.new_game("strike/colombo", seed)
    play_out(game, dict.fromkeys(game.sides, COMPUTER), look)
