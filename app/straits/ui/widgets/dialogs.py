"""Opens the window's file dialogs and message boxes. None is ever a question of play."""

import os
import re
from pathlib import Path
from typing import Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFileDialog, QMessageBox, QWidget

from straits.files.save_format import SUFFIX
from straits.ui.widgets.plain_text import escape_ampersands

T = TypeVar("T")
_Role = QMessageBox.ButtonRole
_REPLACE = "&Replace", _Role.DestructiveRole
_PICTURE_FILES = "*.png *.jpg *.jpeg *.webp *.gif"
SAVES = f"Saved games (*{SUFFIX})"
MODULES = "VASSAL modules (*.vmod)"
PICTURES = {"PNG picture (*.png)": "png", "SVG drawing (*.svg)": "svg", "PDF (*.pdf)": "pdf"}


def file_to_open(parent: QWidget, folder: Path) -> Path | None:
    kind = f"Games, setups and pictures (*{SUFFIX} *.toml {_PICTURE_FILES})"
    return _file_to_read(parent, "Open", folder, kind)


def picture_to_open(parent: QWidget, folder: Path) -> Path | None:
    return _file_to_read(parent, "Choose a picture", folder, f"Pictures ({_PICTURE_FILES})")


def game_to_share(parent: QWidget, suggestion: Path) -> Path | None:
    kinds = {f"Shared games (*{SUFFIX})": SUFFIX[1:]}
    return _file_to_write(parent, "Share the game", suggestion, kinds)


def shared_folder(parent: QWidget, folder: Path) -> Path | None:
    title = "Choose a folder that you share with your friend"
    name = QFileDialog.getExistingDirectory(parent, title, str(folder))
    return Path(name) if name else None


def save_to_replay(parent: QWidget, folder: Path) -> Path | None:
    return _file_to_read(parent, "Replay", folder, SAVES)


def file_to_save(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Save the game", suggestion, {SAVES: SUFFIX[1:]})


def file_to_export(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Export a picture", suggestion, PICTURES)


def setup_to_save(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Save the setup", suggestion, {"Setups (*.toml)": "toml"})


def units_to_import(parent: QWidget, folder: Path) -> Path | None:
    return _file_to_read(parent, "Import units", folder, "Spreadsheets (*.csv *.tsv *.txt *.xlsx)")


def units_to_export(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Export units", suggestion, {"Spreadsheets (*.csv)": "csv"})


def pdf_to_print(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Save the PDF", suggestion, {"PDF (*.pdf)": "pdf"})


def report_to_save(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Save the report", suggestion, {"Web pages (*.html)": "html"})


def log_to_export(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Export the log", suggestion, {"Text (*.txt)": "txt"})


def ask_for_colour(parent: QWidget, colour: str) -> str:
    """Returns the colour that is chosen, as "#e9c65a", or "" if none is."""
    chosen = QColorDialog.getColor(QColor(colour), parent.window(), "Choose a colour")
    return chosen.name() if chosen.isValid() else ""


def module_to_import(parent: QWidget, folder: Path) -> Path | None:
    return _file_to_read(parent, "Import a VASSAL module", folder, f"{MODULES[:-1]} *.mod *.zip)")


def module_to_export(parent: QWidget, suggestion: Path) -> Path | None:
    return _file_to_write(parent, "Export a VASSAL module", suggestion, {MODULES: "vmod"})


def sibling(path: Path, suffix: str) -> Path:
    """Returns the same name with another suffix. The ".42" of "game 9.2.42" is no suffix."""
    ours = path.suffix.lower() in (SUFFIX, ".toml")
    return path.with_name((path.stem if ours else path.name) + suffix)


def file_name(title: str, suffix: str) -> str:
    return ("-".join(re.findall(r"\w+", title.lower()))[:60] or "untitled") + suffix


def _file_to_read(parent: QWidget, title: str, folder: Path, kind: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kind};;All files (*)")
    return Path(name) if name else None


def _file_to_write(
    parent: QWidget, title: str, suggestion: Path, suffixes: dict[str, str]
) -> Path | None:
    """Asks for a name, and gives it a suffix from `suffixes`, which is by the dialog's filters."""
    dialog = QFileDialog(parent, title, str(suggestion.parent), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(suffixes.values())))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes[kind]))
    dialog.selectFile(suggestion.name)
    chosen = None
    while chosen is None and dialog.exec():
        chosen = Path(dialog.selectedFiles()[0])
        # Qt adds its default suffix, and asks before replacing, only for a name with no dot.
        if chosen.suffix.lower()[1:] not in suffixes.values():
            chosen = chosen.with_name(f"{chosen.name}.{dialog.defaultSuffix()}")
            if os.path.lexists(chosen) and not _ask_to_overwrite(parent, chosen):
                chosen = None
    dialog.deleteLater()
    return chosen


def _ask(
    parent: QWidget, title: str, text: str, buttons: dict[T, tuple[str, _Role]], default: T | None
) -> T | Literal["cancel"]:
    """Shows a message box with some buttons and Cancel, and returns the key of the one pressed."""
    box = QMessageBox(parent, text=text, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle(title)
    added = {key: box.addButton(*button) for key, button in buttons.items()}
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(cancel if default is None else added[default])
    box.exec()
    box.deleteLater()
    return next((key for key, button in added.items() if button is box.clickedButton()), "cancel")


def refuse(parent: QWidget, title: str, text: str) -> None:
    """Says why something cannot be done, where there is no page in front to say it."""
    box = QMessageBox(parent, text=text, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle(title)
    box.exec()
    box.deleteLater()


def _ask_to_overwrite(parent: QWidget, path: Path) -> bool:
    text = f"“{path.name}” already exists.\n\nIf you replace it, what it holds is lost."
    return _ask(parent, "Replace the file?", text, {"replace": _REPLACE}, None) == "replace"


def ask_to_save(parent: QWidget, title: str, why: str) -> Literal["save", "discard", "cancel"]:
    buttons = QMessageBox.StandardButton
    text = f"Save “{title}” first?\n\n{why}"
    box = QMessageBox(parent, text=text, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Save first?")
    box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
    box.setDefaultButton(buttons.Save)
    box.button(buttons.Discard).setText("&Don’t save")
    answer = box.exec()
    box.deleteLater()
    if answer == buttons.Save:
        return "save"
    return "discard" if answer == buttons.Discard else "cancel"


def ask_older_or_later(
    parent: QWidget, path: Path, older: str, later: str
) -> Literal["older", "later", "cancel"]:
    """Asks which to open: a save, or the same game as it stands on the shelf."""
    text = (
        f"You have played on since “{path.name}” was saved.\n\n"
        f"The later game: {later}\nThe older save: {older}\n\n"
        "Playing on from the older save makes a separate game. The later one stays on the shelf."
    )
    buttons: dict[Literal["older", "later"], tuple[str, _Role]] = {
        "later": ("Continue the &later game", _Role.AcceptRole),
        "older": ("Open the &older save", _Role.AcceptRole),
    }
    return _ask(parent, "This game has gone further", text, buttons, "later")


def ask_whose_notes(parent: QWidget, sides: dict[str, str]) -> tuple[str, ...] | Literal["cancel"]:
    """Asks whose private notes go in a report. `sides` has the names of those with any, by id."""
    choices: dict[tuple[str, ...], str] = {(): "Shared notes only"}
    choices |= {(id,): f"Add the notes of {name}" for id, name in sides.items()}
    choices[tuple(sides)] = "Add the private notes" if len(sides) == 1 else "Add all the notes"
    buttons = {key: (escape_ampersands(text), _Role.AcceptRole) for key, text in choices.items()}
    text = "This game has private notes. Whoever reads the report will see any that you add."
    return _ask(parent, "After-action report", text, buttons, ())


def ask_whose_view(parent: QWidget, sides: dict[str, str]) -> str | None:
    """Asks for one of `sides`, which has their names by id."""
    buttons = {(id,): (escape_ampersands(name), _Role.AcceptRole) for id, name in sides.items()}
    text = "This game has secrets, so a module shows only what one side knows. Which side?"
    answer = _ask(parent, "Export a VASSAL module", text, buttons, None)
    return None if answer == "cancel" else answer[0]


def ask_to_replace(parent: QWidget, path: Path) -> Literal["replace", "elsewhere", "cancel"]:
    text = (
        f"“{path.name}” has changed on the disk since you opened or saved it, perhaps in another "
        "copy of Straits.\n\nIf you replace it, those changes are lost."
    )
    buttons: dict[Literal["replace", "elsewhere"], tuple[str, _Role]]
    buttons = {"elsewhere": ("Save &as…", _Role.AcceptRole), "replace": _REPLACE}
    return _ask(parent, "The file has changed", text, buttons, "elsewhere")
