"""Lists what lies straight on the terrain: shaded areas, and the last turn's trails.

They are painted into copies of the map's tiles, so that they cost a pan or a glide nothing.
"""

from collections.abc import Iterable, Iterator, Mapping

from PySide6.QtCore import QRectF

from straits.control.screen import Area, Arrow
from straits.hexmap import Board
from straits.ui.drawing.map.paint_ops import PaintOp, paint_op
from straits.ui.map_view.areas import area_op
from straits.ui.map_view.arrows import ArrowShape, is_light

Underlay = Mapping[Area | Arrow, PaintOp]
"""What paints each mark, the lowest first."""


def lies_under(trail: Arrow) -> bool:
    return is_light(trail) and not trail.label


def underlay_of(board: Board, marks: Iterable[Area | Arrow], old: Underlay) -> Underlay:
    """Returns the underlay of some marks. Those that the `old` one has are not worked out again."""
    ops = ((mark, old.get(mark) or _op(board, mark)) for mark in marks)
    return {mark: op for mark, op in ops if op}


def _op(board: Board, mark: Area | Arrow) -> PaintOp | None:
    if isinstance(mark, Area):
        return area_op(board, mark)
    shape = ArrowShape(board, mark)
    return paint_op(shape.bounds, shape.draw)


def changed_areas(old: Underlay, new: Underlay) -> Iterator[QRectF]:
    for mark in old.keys() ^ new.keys():
        left, top, right, bottom = (old.get(mark) or new[mark])[:4]
        yield QRectF(left, top, right - left, bottom - top)
