import math
import shutil

import pytest
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QPushButton

import straits
from straits.control.editing.corrections import EditError
from straits.control.editing.document import SetupDocument
from straits.control.editing.picture_edits import read_values
from straits.control.editing.setup_storage import DraftStore
from straits.control.editing.unit_edits import change_counters
from straits.files import pictures
from straits.files.errors import FileError
from straits.hexmap import Board
from straits.hexmap.spec import Axis, GridSpec, Numbering
from straits.ui.pages.editor.pictures.picture_dialog import PictureDialog
from straits.ui.pages.editor.scan_dialog import ask_for_scan
from tests.pictures import SCAN, UNIT, encoded, near, pictured_setup, plain

pytestmark = pytest.mark.paints_terrain

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def in_dialog(monkeypatch, qtbot):
    """Sets what the user does in the next dialog on a picture, before pressing its main button."""

    def will(use):
        def run(dialog):
            dialog.show()
            qtbot.waitExposed(dialog)
            use(dialog)
            dialog.ok.click()
            return dialog.result()

        monkeypatch.setattr(PictureDialog, "exec", run, raising=False)

    return will


def on_canvas(dialog, x, y):
    return (dialog.canvas.turn * dialog.canvas.to_widget).map(QPointF(x, y)).toPoint()


def mark(qtbot, dialog, pixels):
    for field, (number, pixel) in zip(dialog.numbers, pixels.items(), strict=True):
        qtbot.mouseClick(dialog.canvas, LEFT, pos=on_canvas(dialog, *pixel))
        qtbot.keyClicks(field, number)
    dialog.refit()


@pytest.mark.parametrize(("shifted", "turns"), [("even", 0), ("odd", 1)])
def test_one_more_number_settles_what_three_hexes_leave_open(
    qtbot, window, in_dialog, tmp_path, shifted, turns
):
    style = Numbering(Axis(digits=1), Axis("AA"), row_first=True)
    spec = GridSpec(12, 9, (60, 60), 30, pointed=True, shifted=shifted, numbering=style)
    grid, image = spec.to_grid(), QImage(800, 470, QImage.Format.Format_RGB32)
    image.fill(QColor("wheat"))
    pixels = {number: grid.centre(cell) for cell, number in spec.numbers().items()}
    if turns:  # The map was scanned on its side.
        image = image.transformed(QTransform().rotate(-90))
        pixels = {number: (y, 800 - x) for number, (x, y) in pixels.items()}
    (tmp_path / "map.png").write_bytes(encoded(image))

    def use(dialog):
        for _ in range(turns):
            dialog.turn.click()
        mark(qtbot, dialog, {number: pixels[number] for number in ("A1", "A12", "I1")})
        assert "which rows are shifted" in dialog.status.text()
        assert not dialog.ok.isEnabled()
        asked = dialog.canvas.turn.inverted()[0].map(dialog.canvas.asked).toTuple()
        printed = min(pixels, key=lambda number: math.dist(pixels[number], asked))
        answers = dialog.answers.findChildren(QPushButton)
        next(each for each in answers if each.text() == printed).click()
        dialog.to_marks.click()

    in_dialog(use)
    board = Board(ask_for_scan(window, tmp_path / "map.png"))
    assert set(board.hexes) == set(pixels)
    assert all(board.hex_at_pixel(pixel) == number for number, pixel in pixels.items())
    assert board.spec.grids["main"].picture.file == "map.png"


def test_enter_after_the_last_number_shows_the_grid_and_does_not_close(
    qtbot, window, in_dialog, tmp_path
):
    (tmp_path / "map.png").write_bytes(plain(SCAN, 800, 470))
    spec = GridSpec(12, 8, (60, 40), 30)
    pixels = {number: spec.to_grid().centre(cell) for cell, number in spec.numbers().items()}

    def use(dialog):
        mark(qtbot, dialog, {number: pixels[number] for number in ("0101", "1201", "0108")})
        qtbot.keyClick(dialog.numbers[2], Qt.Key.Key_Return)
        assert dialog.isVisible() and dialog.focusWidget() is dialog.ok

    in_dialog(use)
    assert ask_for_scan(window, tmp_path / "map.png")


def test_a_file_that_is_no_picture_is_refused_with_its_cause(window, answer, tmp_path):
    (tmp_path / "map.jpg").write_bytes(plain("red", format="jpeg")[:-9])
    told = answer("refuse", None)
    assert ask_for_scan(window, tmp_path / "map.jpg") is None
    assert told[0][2] == "map.jpg: the picture is damaged or cut short."


def test_a_scan_is_fitted_to_both_grids_played_on_faded_and_shared(
    qtbot, window, launch, answer, in_dialog, tmp_path
):
    window.edit("singapore/historical")
    board = window.editor.document.data.board
    (scan := tmp_path / "My scan.png").write_bytes(plain(SCAN, 1160, 1000))

    def use(dialog):
        for index in range(2):
            dialog.grid.setCurrentIndex(index)
            hexes = [hex for hex in board.hexes if board.grid_of(hex) == dialog.grid.currentData()]
            far = hexes[0], hexes[-1], min(hexes, key=lambda h: board.cell(h)[0] - board.cell(h)[1])
            mark(qtbot, dialog, {h: [at / 2 for at in board.centre(h)] for h in far})

    in_dialog(use)
    answer("picture_to_open", scan)
    window.commands.fit_scan.trigger()
    scan.unlink()
    assert all(window.editor.document.data.board.picture(grid) for grid in board.grids)
    answer("game_to_share", tmp_path / "shared.straits")
    window.commands.share.trigger()

    friend = launch(newcomer="friend")
    friend.open(tmp_path / "shared.straits")
    (setup,) = (id for id, entry in friend.start.own.items() if entry.isChecked())
    friend.new_game(setup, {})
    view, seen = friend.play.area.map, []
    view.zoom_to(["1215"])
    for _ in range(3):
        view.render_now()
        seen.append(near(view.viewport().grab().toImage().pixel(view.point_of("1215")), SCAN))
        friend.commands.fade_scan.trigger()
    assert (seen, view.scan_opacity) == ([True, False, False], 1)
    friend.new_game("singapore/island", {})
    assert not (friend.commands.fade_scan.isEnabled() or friend.play.area.scan_slider.isVisible())


COLOURS = "red", "green", "blue", "yellow", "cyan", None


def sheet(path, mirrored=False):
    """Three by two counters of 60 pixels from (20, 20), each with a spot. The last is blank."""
    image = QImage(220, 160, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        for n, colour in enumerate(COLOURS):
            column = 2 - n % 3 if mirrored else n % 3
            box = QRect(20 + 60 * column, 20 + 60 * (n // 3), 60, 60)
            if colour and not (mirrored and colour == "blue"):
                painter.fillRect(box, QColor(colour).darker(200 if mirrored else 100))
                painter.fillRect(box.adjusted(12, 12, -40, -40), QColor("white"))
    path.write_bytes(encoded(image))
    return path


def test_counters_are_cut_from_a_sheet_and_its_mirrored_back(
    qtbot, window, answer, in_dialog, tmp_path
):
    window.edit("singapore/historical")
    before = set(window.editor.document.data.counters)

    def drag_over_block(dialog):
        qtbot.mousePress(dialog.canvas, LEFT, pos=on_canvas(dialog, 20, 20))
        qtbot.mouseMove(dialog.canvas, on_canvas(dialog, 200, 140))
        qtbot.mouseRelease(dialog.canvas, LEFT, pos=on_canvas(dialog, 200, 140))

    def use(dialog):
        drag_over_block(dialog)
        qtbot.keyClicks(dialog.columns, "3")
        # A corner cannot be dragged across the block.
        qtbot.mousePress(dialog.canvas, LEFT, pos=on_canvas(dialog, 20, 20))
        qtbot.mouseMove(dialog.canvas, on_canvas(dialog, 190, 130))
        qtbot.mouseRelease(dialog.canvas, LEFT, pos=on_canvas(dialog, 190, 130))
        name = window.editor.document.data.counters[UNIT].name
        dialog.use.activated.emit(dialog.use.findText(name))
        answer("picture_to_open", sheet(tmp_path / "backs.png", mirrored=True))
        dialog.tabs.setCurrentIndex(1)
        drag_over_block(dialog)
        qtbot.keyClick(dialog.values, Qt.Key.Key_Return)
        qtbot.keyClicks(dialog.values, "7-5-9")

    in_dialog(use)
    answer("picture_to_open", sheet(tmp_path / "fronts.png"))
    window.commands.cut_sheet.trigger()
    window.editor.document.save(tmp_path / "setup.toml")
    data = straits.new_game(tmp_path / "setup.toml").data
    cut = [data.counters[id] for id in (UNIT, *sorted(data.counters.keys() - before))]
    assert [cut[1].values[name] for name in ("attack", "defence", "movement")] == [7, 5, 9]
    for counter, colour in zip(cut, COLOURS[:5], strict=True):
        assert near(QImage(str(tmp_path / counter.front)).pixel(40, 40), colour)
        if colour == "blue":
            assert counter.back == ""
        else:
            back = QImage(str(tmp_path / counter.back))
            assert near(back.pixel(40, 40), QColor(colour).darker(200))
    window.commands.undo_edit.trigger()
    assert set(window.editor.document.data.counters) == before


def test_typed_values_are_named_in_turn():
    names = "attack", "defence", "movement"
    assert read_values(" 6–4 / 8", names) == {"attack": 6, "defence": 4, "movement": 8}
    assert read_values("4-6", names) == {"attack": 4, "defence": 4, "movement": 6}
    for typed in "1-2-3-4", "6-x-8", "1000", "1.5-6":
        with pytest.raises(EditError, match="attack-defence-movement"):
            read_values(typed, names)


def give_front(document, path):
    name = document.add_picture(path, pictures.read_picture(path))
    document.do("Picture", change_counters, [UNIT], {"front": name})
    return name


def test_an_unsaved_setups_pictures_outlive_their_file_and_a_crash(tmp_path):
    drafts = DraftStore(tmp_path / "drafts")
    (picture := tmp_path / "a.png").write_bytes(plain("red"))
    name = give_front(SetupDocument.open("singapore/historical", drafts), picture)
    picture.unlink()
    recovered = SetupDocument.recover(drafts.latest().path, drafts)
    (tmp_path / "game").mkdir()
    recovered.save(tmp_path / "game/setup.toml")
    assert (tmp_path / "game" / name).read_bytes() == plain("red")
    assert list((tmp_path / "drafts").iterdir()) == []


def test_save_as_takes_the_pictures_along_and_overwrites_none(tmp_path):
    document = SetupDocument.open(pictured_setup(tmp_path / "old"))
    assert give_front(document, tmp_path / "old/counters/back.png") == "counters/back.png"
    pictured_setup(tmp_path / "other", scan=plain("black"))
    with pytest.raises(FileError, match=r"another scan\.png"):
        document.save(tmp_path / "other/mine.toml")
    assert (tmp_path / "other/scan.png").read_bytes() == plain("black")
    (tmp_path / "new").mkdir()
    document.save(tmp_path / "new/setup.toml")
    shutil.rmtree(tmp_path / "old")
    document.undo()
    document.save(tmp_path / "new/setup.toml")
    assert len(straits.new_game(tmp_path / "new/setup.toml").data.pictures) == 3


def test_a_setup_that_has_lost_a_picture_opens_in_the_editor_to_be_mended(window, tmp_path):
    setup = pictured_setup(tmp_path / "game")
    (tmp_path / "game/scan.png").unlink()
    window.open(setup)
    assert "scan.png: there is no such file" in window.editor.document.faults[0].text
    window.editor.scan.remove.click()
    assert window.editor.document.faults == []
