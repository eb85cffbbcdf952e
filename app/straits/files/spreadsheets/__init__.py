"""A setup's units as a spreadsheet, and back."""

from straits.files.spreadsheets.columns import export_units
from straits.files.spreadsheets.importing import import_units

__all__ = ["export_units", "import_units"]
