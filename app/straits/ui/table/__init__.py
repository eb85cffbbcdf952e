"""The card table of Carrier strike, which takes the map's place."""

from straits.ui.table.spread import paint_table
from straits.ui.table.view import TableView

__all__ = ["TableView", "paint_table"]
