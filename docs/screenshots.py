"""Remakes the pictures in docs/images from the real window: python docs/screenshots.py"""

import os
import re
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import straits
from straits.ai.kinds import COMPUTER
from straits.ai.simulation import play_out
from straits.control.commands import PlayCommand
from straits.control.editing import map_edits
from straits.control.editing.counter_list import add_listed_counters
from straits.control.editing.form_hints import rule_sets
from straits.control.editing.own_game import create_game
from straits.control.mail import exchange
from straits.control.mail.mailbox import Mailbox
from straits.control.play.controller import PlayController
from straits.control.replay.report import gather_report
from straits.control.storage.shelf import Shelf
from straits.hexmap.blank_map import blank_map
from straits.hexmap.spec import GridSpec
from straits.registry import GAMES
from straits.rules.engine.actions import parse
from straits.ui.export.report.page import write_report
from straits.ui.style import theme
from straits.ui.window.main_window import MainWindow

IMAGES = Path(__file__).parent / "images"
SIZE = 1440, 860


def shoot(window: MainWindow, name: str) -> None:
    QTest.qWait(300)
    if window.pages.showing != "start":
        window.page.map.render_now()
    window.grab().save(str(IMAGES / f"{name}.png"))
    print(IMAGES / f"{name}.png")


def order_as_text(controller: PlayController, text: str) -> None:
    controller.press(parse(text, GAMES[controller.data.setup.game].rules.actions))


def press(window: MainWindow, label: str) -> None:
    next(each for each in window.play.prompt.answers if each.accessibleName() == label).click()
    if window.play.controller.screen.prompt.endswith("End anyway?"):
        window.commands.go_on.trigger()


def follow_suggestion(controller: PlayController) -> None:
    controller.suggest()
    while controller.task:
        QTest.qWait(10)
    controller.press(PlayCommand.FOLLOW_SUGGESTION)


def start_screen(window: MainWindow) -> None:
    window.start.scenarios["singapore/historical"].click()
    shoot(window, "start")


def attack_on_the_island(window: MainWindow) -> None:
    """Japan has stormed Sarimbun, and weighs an attack on Ama Keng."""
    window.new_game("singapore/island", {}, seed=1)
    click = window.play.map.clicked.emit
    press(window, "End movement")
    click("3504", "", False)
    press(window, "Attack")
    press(window, "Roll without air")
    while window.play.controller.screen.view.decision != "combat":
        choices = [lit for lit in window.play.controller.screen.highlights if lit.style == "choice"]
        click(min(choices, key=lambda lit: (bool(lit.label), lit.hex != "3506")).hex, "", False)
    click("3404", "", False)
    shoot(window, "singapore")
    theme.apply("dark")
    window.commands.this_rule.trigger()
    shoot(window, "rulebook")


def last_turn_in_malaya(window: MainWindow) -> None:
    """The Commonwealth is to answer Japan's landings."""
    theme.apply("light")
    window.new_game("singapore/historical", {}, seed=3)
    controller = window.play.controller
    while True:
        view = controller.screen.view
        if (view.turn, view.active, view.decision) == (2, "commonwealth", "movement"):
            break
        follow_suggestion(controller)
    window.play.map.frame(controller.screen.recap.hexes[: len(controller.screen.recap.battles)])
    window.play.map.map_scene.lay_out_callouts()
    shoot(window, "last-turn")


def report_in_a_browser(folder: Path) -> None:
    """Needs Chromium."""
    game = straits.new_game("leyte/historical", seed=4)
    play_out(game, dict.fromkeys(game.sides, COMPUTER))
    write_report(gather_report(game), page := folder / "report.html")
    quiet = "--disable-background-networking", "--disable-component-update", "--no-first-run"
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    files = f"--user-data-dir={folder / 'browser'}", f"--screenshot={IMAGES / 'report.png'}"
    command = ["chromium", "--headless", "--hide-scrollbars", "--window-size=1100,1160"]
    subprocess.run([*command, *quiet, *as_root, *files, page.as_uri()], check=True)


def strike_on_colombo(window: MainWindow) -> None:
    """Nagumo has closed on Ceylon, and plans the raid of Easter morning."""
    window.new_game("indian-ocean/easter-sunday", {}, seed=1)
    controller = window.play.controller
    controller.lift()
    for order in "objective ports", "deploy 2226", "course j:nagumo 1721":
        order_as_text(controller, order)
    while controller.screen.view.turn < 4 or controller.screen.view.side != "japan":
        if controller.screen.view.decision == "objective":
            order_as_text(controller, "objective being")
        press(window, "End orders")
        controller.lift()
    window.play.map.clicked.emit("1518", "", False)
    window.play.map.frame(["1514", "1827"], whole=True)
    window.play.map.zoom_in()
    shoot(window, "indian-ocean")
    window.commands.go_on.trigger()
    while controller.screen.view.turn < 5 or controller.screen.view.side != "japan":
        press(window, "End orders")
        controller.lift()
    shoot(window, "air-strike")


def battle_in_the_gulf(window: MainWindow) -> None:
    """Nishimura has come through Surigao Strait, and the Allied line is firing."""
    window.play.controller.unsaved = False
    window.new_game("leyte/historical", {}, seed=1)
    controller = window.play.controller
    controller.lift()
    for force in "kurita", "nishimura", "shima":
        order_as_text(controller, f"course j:{force} 0808")
    while not (view := controller.screen.view).result:
        if view.decision == "fire" and len(view.detail.battle.fired) > 2:
            break
        if controller.screen.curtain:
            controller.lift()
        else:
            window.commands.go_on.trigger()
    shoot(window, "leyte")


def dogfight_over_colombo(window: MainWindow) -> None:
    """The Hurricanes have laid their attacks, and Japan is to answer."""
    window.play.controller.unsaved = False
    window.new_game("strike/colombo", {}, seed=5)
    controller = window.play.controller
    while True:
        controller.lift()
        table = controller.screen.view.detail
        if table.round > 1 and table.asks == "respond":
            break
        follow_suggestion(controller)
    shoot(window, "strike")


def shelf_of_games(window: MainWindow) -> None:
    """The games of the other pictures, left unfinished."""
    window.controller.rename("Sunday's dogfight")
    window.show_shelf()
    while window.start.shelf.cards.draw_next():
        pass
    shoot(window, "shelf")


def editing_a_setup(window: MainWindow) -> None:
    """The 12th Indian Brigade has been sent up to Jitra."""
    window.edit("singapore/historical")
    editor = window.editor
    editor.model.choose(["ind-12"])
    editor.model.place("0205")
    editor.map.frame(["0102", "0809"])
    shoot(window, "editor")
    editor.document.undo()


def a_game_of_ones_own(window: MainWindow, folder: Path) -> None:
    """Mill Bridge, with the table and the counters that your-own-game.md gives."""
    page = (IMAGES.parent / "your-own-game.md").read_text("utf-8")
    table, *lists = re.findall(r"```text\n(.*?)```", page, re.S)
    map = blank_map("", "", GridSpec(10, 8, (0, 0)))
    window.edit(create_game(folder / "mill-bridge", "Mill Bridge", map))
    editor = window.editor
    do, board = editor.document.do, editor.document.data.board
    painted = {"woods": "0301 0302 0402 0707 0807 0808", "hills": "0702 0802 0902"}
    for terrain, hexes in (painted | {"town": "0604 0904"}).items():
        do("Paint", map_edits.paint_terrain, hexes.split(), terrain)
    for a, b in pairwise(board.numbers["main"][column, 4] for column in range(1, 11)):
        do("Road", map_edits.draw_route, "road", a, b)
    for a in (hex for hex in board.hexes if board.cell(hex)[0] == 5):
        for b in (hex for hex in board.neighbours[a] if board.cell(hex)[0] == 6):
            do("Stream", map_edits.set_hexside, a, b, "stream", True)
    for hex, name in ("0604", "Mill Bridge"), ("0904", "Aldby"):
        do("Place", map_edits.set_place, hex, name, "town", [])
    editor.tabs.setCurrentIndex(4)
    model = editor.tables.model
    model.start_from(rule_sets("land")[0])
    model.change(("calendar",), {"first_day": "1800-06-14", "first_hour": 9, "hours_a_turn": 1})
    for side, name, lines in zip(("first", "second"), ("France", "Austria"), lists, strict=True):
        model.change(("sides", side, "name"), name)
        do("Add", add_listed_counters, side, "infantry", lines)
    next(each for each in editor.tables.section_buttons if each.text() == "Combat table").click()
    QApplication.clipboard().setText(table)
    editor.tables.section.grids[0].buttons["Paste a table"].click()
    editor.document.save(editor.document.path)
    shoot(window, "own-game")


def a_turn_by_mail(window: MainWindow, folder: Path) -> None:
    """Japan's first turn has come, and the Commonwealth gives its standing orders."""
    game, japan = straits.new_game("singapore/island"), Mailbox(Shelf(folder / "friend"), folder)
    exchange.invite(game, "commonwealth", "The island, as promised. You have Japan.")
    window.mail.open_save(game, folder)
    theirs = japan.open_for_file(window.mail.mailbox.destination(window.play.controller._game))
    exchange.correspondence(theirs).draft = "I am across. Have you anything left in the east?"
    while exchange.is_our_move(theirs):
        exchange.act(theirs, theirs.suggest("easy"))
    japan.write(theirs)
    window.open(japan.destination(theirs))
    window.commands.standing_orders.trigger()
    shoot(window, "mail")


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    IMAGES.mkdir(exist_ok=True)
    app = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(settings, Path(folder), Path(folder) / "setups")
        for game in GAMES:
            window.preferences.set_switch(f"guide/{game}/dismissed", True)
        theme.apply("light")
        window.commands.animate.setChecked(False)
        window.showNormal()
        window.resize(*SIZE)
        start_screen(window)
        attack_on_the_island(window)
        last_turn_in_malaya(window)
        strike_on_colombo(window)
        battle_in_the_gulf(window)
        dogfight_over_colombo(window)
        shelf_of_games(window)
        a_turn_by_mail(window, Path(folder))
        editing_a_setup(window)
        a_game_of_ones_own(window, Path(folder))
        window.close()
        report_in_a_browser(Path(folder))
    app.quit()


if __name__ == "__main__":
    main()
