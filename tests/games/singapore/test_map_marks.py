"""What the map shows of Singapore's battles, and how they are fought on it."""

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import straits
from straits.ai.kinds import COMPUTER, create_player
from straits.ai.player import ask
from straits.control.play.controller import PlayController
from straits.rules.land.actions import LoseStep, RetreatTo
from straits.ui.map_view.arrows import ArrowItem
from straits.ui.map_view.place_labels import PlaceLabel
from tests.playing import order, random_actions
from tests.ui.mouse import Mouse

pytestmark = pytest.mark.usefixtures("bare_tiles")

ISLAND = "singapore/island"
Key = Qt.Key


@pytest.fixture
def mouse(window):
    window.new_game(ISLAND, {}, seed=1)
    return Mouse(window)


def key(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.windowHandle(), key, modifier)
    QApplication.processEvents()


@pytest.fixture(scope="module")
def after_japans_turn():
    game = straits.new_game(ISLAND, 2)
    players = {side: create_player(COMPUTER, game, side) for side in game.sides}
    while (game.active, game.decision.kind) != ("commonwealth", "movement"):
        advice = ask(players[game.active], game)
        game.apply(advice.action)
    return game


def opened(window, game, tmp_path):
    game.save(tmp_path / "game.straits")
    window.open(tmp_path / "game.straits")
    return Mouse(window)


def asking(decision, wanted=lambda game: True):
    for seed in range(40):
        game = straits.new_game(ISLAND, seed)
        for _ in random_actions(game, seed):
            if game.decision.kind == decision and wanted(game):
                return game
    raise LookupError(decision)


def test_the_last_turn_shows_every_move_battle_and_loss(after_japans_turn):
    screen = PlayController(after_japans_turn).screen
    log, recap = screen.view.log, screen.recap
    battles = [event for event in log if event.kind == "combat"]
    assert len(battles) > 3
    assert {mark.hex for mark in recap.battles} == {event.hexes[0] for event in battles}
    assert recap.battles[0].die in {
        e.rolls[0].faces[0] for e in battles if e.hexes[0] in recap.hexes
    }
    moves = [event for event in log if event.kind in ("move", "retreat", "advance")]
    assert recap.moved == {unit for event in moves for unit in event.units}
    attacks = [trail for trail in recap.trails if trail.style == "attacked"]
    assert {trail.hexes[-1] for trail in attacks} == {event.hexes[0] for event in battles}
    assert {hex for trail in recap.trails if trail not in attacks for hex in trail.hexes} == {
        hex for event in moves for hex in event.hexes
    }
    losses = [event for event in log if event.kind == "loss"]
    assert losses
    shown = [loss for mark in recap.battles for loss in mark.losses]
    assert sum(loss.steps for loss in shown) == sum(event["steps"] for event in losses)
    assert len(recap.wrecks) == sum(event["eliminated"] for event in losses)


def test_the_last_turn_stays_until_an_order_and_a_key_recalls_it(
    window, after_japans_turn, tmp_path
):
    mouse = opened(window, after_japans_turn, tmp_path)
    recap, scene = mouse.screen.recap, window.play.map.map_scene
    seen = window.play.map.zoom.visible.area
    assert len(scene.layers["callouts"].items) == len(recap.battles)
    assert all(seen.contains(*window.controller.board.centre(m.hex)) for m in recap.battles)
    mouse.choose(next(u.id for u in mouse.screen.view.units if u.id in mouse.screen.to_act))
    assert mouse.screen.recap == recap
    mouse.click(mouse.screen.highlights[0].hex)
    assert not (mouse.screen.recap.battles or scene.layers["callouts"].items)
    key(window, Key.Key_L)
    assert mouse.screen.recap == recap


def test_one_key_plays_the_last_turn_again_and_changes_nothing(window, after_japans_turn, tmp_path):
    mouse = opened(window, after_japans_turn, tmp_path)
    controller, before = window.controller, mouse.screen.view
    key(window, Key.Key_R)
    assert mouse.screen.view.units == after_japans_turn.at(0).view("japan").units
    told = []
    while controller.playing_back:
        told += mouse.screen.news
        controller.advance_playback()
    assert [e for e in told if e.kind == "combat"] == [e for e in before.log if e.kind == "combat"]
    key(window, Key.Key_R)
    mouse.click(next(unit.hex for unit in before.units if unit.side == before.side and unit.hex))
    assert not (controller.playing_back or mouse.screen.selected)
    assert mouse.screen.view == before


def test_the_result_of_an_attack_stays_on_the_map(mouse):
    mouse.press("End movement")
    assert all(each.label for each in mouse.screen.highlights)
    mouse.drag("3503", "3504")
    mouse.press("Roll without air")
    (event,) = (event for event in mouse.screen.view.log if event.kind == "combat")
    (mark,) = mouse.screen.recap.battles
    assert (mark.hex, mark.die) == ("3504", event.rolls[0].faces[0])
    assert event["odds"] in mark.title


def test_a_loss_is_taken_by_clicking_any_counter_of_the_stack(window, tmp_path):
    game = asking("losses", lambda game: len(game.actions()) > 2)
    mouse = opened(window, game, tmp_path)
    assert not mouse.answers()
    unit = game.actions()[-1].unit
    mouse.choose(unit)
    assert window.controller._game.record[len(game.record)] == str(LoseStep(unit))


def test_a_click_on_a_stack_takes_all_of_it_in_an_advance_as_in_an_attack(window, tmp_path):
    def two_from_one_hex(game):
        view = game.view(game.active)
        hexes = [unit.hex for unit in view.units if unit.id in game.actions()[0].units]
        return len(hexes) == 2 and hexes[0] == hexes[1]

    mouse = opened(window, asking("advance", two_from_one_hex), tmp_path)
    both = mouse.screen.selected
    (origin,) = {unit.hex for unit in mouse.screen.view.units if unit.id in both}
    mouse.click(origin)
    assert not mouse.screen.selected & both
    window.controller.click(origin, min(both))
    assert mouse.screen.selected == both


def test_the_city_is_named_over_its_garrison_with_its_worth(mouse):
    city = next(marker for marker in mouse.screen.view.markers if marker.kind == "objective")
    assert mouse.units_in(city.hex)
    scene = mouse.window.play.map.map_scene
    labels = {placed.drawing: item for placed, item in scene.layers["names"].items.items()}
    label = labels[PlaceLabel("Singapore", "30 VP")]
    assert PlaceLabel("Reservoirs", "+1") in labels
    assert label.zValue() > max(item.zValue() for item in scene.layers["stacks"].items.values())


def test_a_stack_shows_its_total_strength(mouse):
    stack = next(s for s in mouse.window.play.map.map_scene.stacks if s.hex == "3403")
    values = [[int(n) for n in unit.face.values.split("-")] for unit in stack.units]
    assert len(values) == 2
    assert stack.drawing.total == f"{values[0][0] + values[1][0]}-{values[0][1] + values[1][1]}"


def test_overlays_stay_on_while_moving_and_after_the_inspector(mouse):
    for each in Key.Key_U, Key.Key_Z, Key.Key_A:
        key(mouse.window, each)
    mouse.drag("3403", "3303")
    key(mouse.window, Key.Key_I)
    key(mouse.window, Key.Key_I)
    assert mouse.units_in("3303")
    assert {"supply", "zone", "cover"} <= {area.style for area in mouse.screen.areas}


def test_pointing_at_an_enemy_shows_where_it_can_go_next(mouse):
    enemy = next(unit for unit in mouse.screen.view.units if unit.face.label == "12 Ind")
    mouse.hover(enemy.hex)
    (threat,) = (area for area in mouse.screen.areas if area.style == "threat")
    game = mouse.window.controller._game.at(0)
    while (game.active, game.decision.kind) != ("commonwealth", "movement"):
        game.apply("end")
    play = PlayController(game)
    play.click(enemy.hex, enemy.id)
    by_land = {each.hex for each in play.screen.highlights if each.style == "reach"}
    assert by_land and by_land <= threat.hexes


def test_redo_does_again_what_undo_took_back(mouse):
    mouse.drag("3403", "3303")
    key(mouse.window, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert not mouse.units_in("3303")
    key(mouse.window, Key.Key_Y, Qt.KeyboardModifier.ControlModifier)
    assert mouse.units_in("3303") == {"inf-42", "inf-114"}
    assert not mouse.window.commands.redo.isEnabled()


def test_units_still_to_act_are_counted_and_those_out_of_sight_are_pointed_to(mouse):
    to_act, view = mouse.window.play.area.to_act, mouse.window.play.map
    troops = [u for u in mouse.screen.view.units if u.side == "japan" and u.kind != "air" and u.hex]
    assert to_act.count.text() == f"{len(troops)} still to act"
    mouse.drag("3403", "3303")
    assert to_act.count.text() == f"{len(troops) - 2} still to act"
    view.centre_on("0205")
    (pointer,) = (each for each in to_act.pointers if each.isVisible())
    assert pointer.accessibleName().startswith(f"{len(troops) - 2} units")
    mouse.click_on(pointer)
    assert view.viewport().rect().contains(view.point_of(pointer.hex))


@pytest.mark.parametrize(("pointed", "nearest"), [("3204", "3304"), ("4103", "4003")])
def test_n_goes_to_the_nearest_stack(mouse, pointed, nearest):
    mouse.hover(pointed)
    key(mouse.window, Key.Key_N)
    assert mouse.screen.selected == mouse.units_in(nearest)


def test_the_minimap_gives_way_to_a_lit_hex(mouse):
    area, view = mouse.window.play.area, mouse.window.play.map
    order(mouse.window.controller, "end")
    under = area.minimap_frame.geometry().center()
    view.zoom.pan((under - view.point_of("3504")).toPointF())
    QApplication.processEvents()
    assert area.minimap_frame.geometry().contains(view.point_of("3504"))
    assert mouse.window.childAt(view.mapTo(mouse.window, view.point_of("3504"))) is view.viewport()


def test_a_hex_without_a_name_never_reads_as_a_time():
    game = straits.new_game("singapore/historical", 1)
    for _ in random_actions(game, 1, 300):
        pass
    words = [word for event in game.view("japan").log for word in event.text.split()]
    before = {
        words[n - 1].lower() for n, w in enumerate(words) if w.strip(".,:") in game.data.board
    }
    assert before == {"hex"}


def test_an_attack_spends_no_aircraft_unless_they_are_added(mouse):
    mouse.press("End movement")
    mouse.drag("3702", "3802")
    mouse.press("Roll without air")
    (event,) = (event for event in mouse.screen.view.log if event.kind == "combat")
    assert event["attack_air"] == 0


def test_a_retreat_that_no_unit_would_survive_is_neither_lit_nor_made():
    def one_step_owes_two(game):
        steps = sum(game.context.steps(unit) for unit in game.decision.units)
        return steps == 1 < game.decision.owed and len(game.actions()) > 2

    game = asking("retreat", one_step_owes_two)
    play, before, owed = PlayController(game), game.record, game.decision.owed
    paths = {a.hex: game.preview(a) for a in game.actions() if isinstance(a, RetreatTo)}
    assert {lit.hex for lit in play.screen.highlights} == {
        hex for hex, path in paths.items() if len(path) == owed
    }
    play.click(min(paths, key=lambda hex: len(paths[hex])))
    assert "eliminate" in play.screen.notice.text and game.record == before
    assert len(play.screen.recap.battles) == 1


def test_attack_arrows_leave_the_defenders_face_clear(mouse):
    mouse.press("End movement")
    mouse.click("3504")
    board, scene = mouse.window.controller.board, mouse.window.play.map.map_scene
    arrows = [item.arrow for item in scene.items() if isinstance(item, ArrowItem)]
    face = QRectF(-18, -18, 36, 36).translated(*board.centre("3504"))
    assert len(arrows) == 2
    assert not any(a._heads.intersects(face) or a._shaft.intersects(face) for a in arrows)


def test_the_stack_viewer_never_takes_a_click_from_a_lit_hex(mouse):
    window, view, viewer = mouse.window, mouse.window.play.map, mouse.window.play.area.stack
    view.zoom.look_at(QPointF(*view.board.centre("3503")), 2.5)
    mouse.click("3503")
    mouse.hover("3503")
    assert viewer.isVisible()
    lit = [view.point_of(each.hex) for each in mouse.screen.highlights]
    hit = [window.childAt(view.mapTo(window, at)) for at in lit if view.rect().contains(at)]
    assert len(hit) > 5
    assert not any(widget is viewer or viewer.isAncestorOf(widget) for widget in hit)
