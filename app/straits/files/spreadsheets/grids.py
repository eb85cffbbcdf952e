"""A CSV or xlsx file as rows of text, however it was saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from straits.files import disk, text
from straits.files.errors import FileError

Grid = list[list[str]]

MAX_ROWS = 5000
MAX_COLUMNS = 200
MAX_SHEETS = 20
MAX_UNPACKED = 16 * 1024 * 1024
_SAVE_AS = "Save it as CSV or xlsx, with no password."
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


def readings(path: Path) -> dict[str, Grid]:
    """Each sheet of a workbook by its name, or a text file as each separator would part it."""
    data = disk.read(path)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(path, data)
    if data.startswith(_OLD_EXCEL):
        raise FileError(path, "", f"this is an old or a locked workbook. {_SAVE_AS}")
    try:
        content = text.decode(data)
    except UnicodeError:
        raise FileError(path, "", f"this is not a spreadsheet that we read. {_SAVE_AS}") from None
    if not content.strip():
        raise FileError(path, "", "the file is empty.")
    named = re.match(r'"?sep=([^"\n])', content, re.IGNORECASE)
    marks = ",;\t|" + (named[1] if named else "")
    return {mark: _parted(path, content, mark) for mark in marks}


def _parted(path: Path, content: str, mark: str) -> Grid:
    rows: Grid = []
    try:
        for row in csv.reader(io.StringIO(content), delimiter=mark, skipinitialspace=mark != " "):
            if len(rows) < MAX_ROWS:
                rows.append(row)
            elif "".join(row).strip(",;\t| "):
                raise _too_long(path)
    except csv.Error:
        cause = "a cell is too long. Is a quotation mark left open?"
        raise FileError(path, f"row {len(rows) + 1}", cause) from None
    return rows


def _too_long(path: Path) -> FileError:
    return FileError(path, "", f"it has more than the limit of {MAX_ROWS} rows.")


def _workbook(path: Path, data: bytes) -> dict[str, Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which we do not read.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                cause = f"unpacked, it is larger than the limit of {MAX_UNPACKED >> 20} MB."
                raise FileError(path, "", cause)
            return dict(_sheets(path, data, archive))
    except FileError:
        raise
    # openpyxl lets errors of every kind through from a damaged file.
    except Exception as error:
        cause = f"this is not an xlsx workbook, or it is damaged. {_SAVE_AS}"
        raise FileError(path, "", cause) from error


def _sheets(path: Path, data: bytes, archive: zipfile.ZipFile) -> Iterator[tuple[str, Grid]]:
    # Imported late: it is slow to load, and seldom needed.
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries

    results: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True)
    if len(results.worksheets) > MAX_SHEETS:
        raise FileError(path, "", f"it has more than the limit of {MAX_SHEETS} sheets.")
    for sheet in results.worksheets:
        rows: Grid = []
        for row, typed in zip(_cells(sheet), _cells(formulas[sheet.title]), strict=True):
            if len(rows) == MAX_ROWS:
                raise _too_long(path)
            rows.append(list(map(_text, row, typed)))
        # A cell merged down a column, such as one hex for a stack, belongs to each of its rows.
        for span in _MERGED.findall(archive.read(sheet._worksheet_path))[:MAX_ROWS]:
            left, top, _, bottom = (edge or 1 for edge in range_boundaries(span.decode()))
            for below in rows[top:bottom] if left <= MAX_COLUMNS else ():
                below[left - 1] = rows[top - 1][left - 1]
        yield sheet.title, rows


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # Some programs record a wrong size.
    return sheet.iter_rows(max_col=MAX_COLUMNS)


def _text(cell: Any, typed: Any) -> str:
    if cell.value is None:
        never_calculated = typed.data_type == "f" and cell.data_type not in ("s", "str")
        return "#N/A" if never_calculated else ""
    if cell.data_type == "d":
        return str(cell.value).removesuffix(" 00:00:00")
    return str(cell.value)
