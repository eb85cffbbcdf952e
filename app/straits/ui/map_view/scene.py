"""Keeps everything that lies on the map, in layers."""

import math
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import cast

from msgspec import Struct
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtWidgets import QGraphicsScene

from straits.control.screen import Area, Arrow, Highlight, MapRecap
from straits.files.notes import Note
from straits.hexmap import Board
from straits.rules.engine.events import Event
from straits.rules.engine.views import Marker, SideInfo, UnitView
from straits.ui.drawing.primitives import scaled_rect
from straits.ui.map_view.areas import area_label
from straits.ui.map_view.arrows import ArrowItem, is_light
from straits.ui.map_view.battle_marks import battle_callout, battle_obstacles, burst_drawings
from straits.ui.map_view.callouts import Callout, Obstacle, place_callouts
from straits.ui.map_view.highlights import HighlightLabel, highlight_in
from straits.ui.map_view.note_marks import note_areas, note_arrows, note_callouts, note_obstacles
from straits.ui.map_view.place_labels import name_size, place_labels
from straits.ui.map_view.placed_drawings import RADIUS, PlacedDrawing, in_hex, marker_drawings
from straits.ui.map_view.scene_items import (
    DrawingItem,
    FixedSizeLabel,
    ItemLayer,
    blink_animation,
    move_animation,
    moved_units,
)
from straits.ui.map_view.stack_drawing import stack_drawing
from straits.ui.map_view.stacks import CounterStack, at_sea, enlargement_at, stack_up
from straits.ui.map_view.underlay import Underlay, changed_areas, lies_under, underlay_of
from straits.ui.map_view.zoom import VisibleArea, ZoomAndPan
from straits.ui.widgets.animation import Animation

_COUNTER_LAYERS = "markers", "bursts", "stacks", "moving", "names", "callouts"
_LAYERS = ("highlights", "pointer", *_COUNTER_LAYERS, "captions", "flash", "dragged")
_ARROW_HEIGHT = _LAYERS.index("names") + 0.5
_COURSE_HEIGHT = _LAYERS.index("bursts") + 0.5
_LABEL_STEP = 1.12
"""A callout is drawn afresh when the zoom has changed by this factor."""
_FADED = 0.25


class ShownUnits(Struct, frozen=True):
    """Holds the units and markers to show, and which units are ready or selected."""

    units: tuple[UnitView, ...] = ()
    markers: tuple[Marker, ...] = ()
    sides: tuple[SideInfo, ...] = ()
    ready: frozenset[str] = frozenset()
    selected: frozenset[str] = frozenset()
    spread: frozenset[str] = frozenset()
    recap: MapRecap = MapRecap()
    notes: tuple[Note, ...] = ()

    def callouts(
        self, board: Board, standing: Iterable[QRectF], size: float, room: QRectF
    ) -> list[PlacedDrawing]:
        """Lays out the words of battles and notes, clear of the `standing` counters and names."""
        colours = {side.id: side.colour for side in self.sides}
        callouts = [(mark.hex, battle_callout(mark, colours)) for mark in self.recap.battles]
        callouts += note_callouts(self.notes, self.sides)
        obstacles = [*map(Obstacle, standing), *battle_obstacles(board, self.recap)]
        obstacles += note_obstacles(board, self.notes)
        return place_callouts(board, callouts, obstacles, size, room)


class MapScene(QGraphicsScene):
    """Holds the stacks, markers, highlights, arrows and areas that lie on one board."""

    def __init__(self, board: Board, zoom: ZoomAndPan, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.board, self._zoom = board, zoom
        self.position = ShownUnits()
        self.stacks: list[CounterStack] = []
        """Where the units truly are, even while some are still shown on their way."""
        self.layers = {name: ItemLayer(self, height) for height, name in enumerate(_LAYERS)}
        self.counters_visible = True
        self.is_painted = False
        self.highlights: list[Highlight] = []
        self._arrows: dict[Arrow, ArrowItem] = {}
        self._shown_arrows: Sequence[Arrow] = ()
        self._annotation_arrows: Sequence[Arrow] = ()
        self._annotation_highlights: list[Highlight] = []
        self._shown_areas: Sequence[Area] = ()
        self._annotation_areas: Sequence[Area] = ()
        self._area_labels: dict[Area, FixedSizeLabel] = {}
        self.underlay: Underlay = {}
        self._moving: set[str] = set()
        self._animations: dict[str, Animation] = {}
        self._unit = max((grid.size for grid in board.grids.values()), default=RADIUS) / RADIUS
        self._enlargement = enlargement_at(zoom.scale * self._unit)
        self._sizes = self._label_sizes()
        self._laid_out_for: dict[str, object] = {}
        """By layer, all that its drawings were last made from."""
        self.pace = 1.0
        """How long animations take, by the speed setting."""
        zoom.changed.connect(self._update_enlargement)

    def show_position(self, position: ShownUnits, news: Iterable[Event] = ()) -> bool:
        """Lays out the units, animating those that `news` moved. Says if anything changed.

        `show_marks` must follow, since names and labels depend on both.
        """
        old = self.position
        if position == old:
            return False
        self.position = position
        if (position.markers, position.sides) != (old.markers, old.sides):
            drawings = marker_drawings(self.board, position.markers, position.sides)
            self.layers["markers"].show(drawings, self._sight)
        self.stacks = self._stack_up(position.units)
        if position.units != old.units:
            self._animate_moves(news)
        self._update_stacks()
        return True

    def show_marks(
        self, highlights: Sequence[Highlight], arrows: Sequence[Arrow], areas: Sequence[Area]
    ) -> None:
        self.highlights, self._shown_arrows, self._shown_areas = list(highlights), arrows, areas
        self._update_highlights()
        self._update_callouts()
        self._update_arrows()
        self._update_underlay()

    def annotate(
        self, highlights: Sequence[Highlight], arrows: Sequence[Arrow], areas: Sequence[Area]
    ) -> None:
        """Shows annotations, which lie beside what `show_marks` gives and outlast it."""
        if list(highlights) != self._annotation_highlights:
            self._annotation_highlights = list(highlights)
            self._update_highlights()
        self._annotation_arrows, self._annotation_areas = arrows, areas
        self._update_arrows()
        self._update_underlay()

    def _update_underlay(self) -> None:
        areas = *self._shown_areas, *note_areas(self.position.notes), *self._annotation_areas
        marks: list[Area | Arrow] = [*areas, *filter(lies_under, self.position.recap.trails)]
        if not self._differs("underlay", marks):
            return
        old, self.underlay = self.underlay, underlay_of(self.board, marks, self.underlay)
        for changed in changed_areas(old, self.underlay):
            self.update(changed)
        for area in self._area_labels.keys() - set(areas):
            self.removeItem(self._area_labels.pop(area))
        for area in areas:
            if area.label and area in self.underlay and area not in self._area_labels:
                self.addItem(label := area_label(self.board, area))
                label.setZValue(-1)
                self._area_labels[area] = label

    def _update_arrows(self) -> None:
        trails = filterfalse(lies_under, self.position.recap.trails)
        lasting = *trails, *note_arrows(self.position.notes)
        arrows = *lasting, *self._shown_arrows, *self._annotation_arrows
        if not self._differs("arrows", arrows):
            return
        for arrow in self._arrows.keys() - set(arrows):
            self.removeItem(self._arrows.pop(arrow))
        for order, arrow in enumerate(arrows):
            if (item := self._arrows.get(arrow)) is None:
                item = self._arrows[arrow] = ArrowItem(self.board, arrow)
                self.addItem(item)
            # By their order in the screen, and not by which has been there longest.
            item.setZValue((_COURSE_HEIGHT if is_light(arrow) else _ARROW_HEIGHT) + order * 1e-6)

    def point_at(self, hex: str, style: str) -> None:
        drawings = [highlight_in(self.board, hex, style)] if hex else []
        self.layers["pointer"].show(drawings, self._zoom.visible)

    def flash(self, hexes: Iterable[str]) -> None:
        layer = self.layers["flash"]
        self._clear_layer("flash")
        known = (hex for hex in hexes if hex in self.board)
        layer.show((highlight_in(self.board, hex, "flash") for hex in known), self._zoom.visible)
        self._keep("flash", blink_animation(list(layer.items.values()), self.pace, self))

    def show_drag(self, grabbed: CounterStack, point: QPointF) -> None:
        """Shows the selected units, or else the stack that was grabbed, under the pointer."""
        chosen = self.position.selected
        units = [unit for unit in self.position.units if unit.id in chosen and not unit.within]
        placed = grabbed.placed._replace(drawing=stack_drawing(units or grabbed.units))
        visible = self._zoom.visible
        self.layers["dragged"].show([placed], visible._replace(area=self._zoom.map_rect))
        dragged = self.layers["dragged"].items[placed]
        if dragged.density != visible.density:
            dragged.draw_for(visible.density)
        dragged.setOpacity(0.8)
        dragged.setPos(point)

    def end_drag(self) -> None:
        self._clear_layer("dragged")

    def discard(self) -> None:
        self._zoom.changed.disconnect(self._update_enlargement)
        self.deleteLater()
        for layer in list(self._animations):
            self._clear_layer(layer)

    def set_counters_visible(self, visible: bool) -> None:
        self.counters_visible = visible
        for name in _COUNTER_LAYERS:
            self.layers[name].set_visible(visible)

    def stack_at(self, point: QPointF) -> CounterStack | None:
        shown = reversed(self.stacks) if self.counters_visible else ()
        return next((stack for stack in shown if stack.covers(point)), None)

    def count_lit_in(self, area: QRectF) -> int:
        """Counts the lit hexes, the stacks that can act and the battles in a part of the map."""
        marks = (
            placed
            for name in ("highlights", "bursts", "callouts")
            for placed in self.layers[name].items
        )
        able = (stack.placed for stack in self.stacks if self.can_act(stack.units[0]))
        return sum(area.contains(*placed.at) for placed in (*marks, *able))

    def can_act(self, unit: UnitView) -> bool:
        return unit.id in self.position.ready or unit.id in self.position.selected

    def outdated(self, visible: VisibleArea) -> list[DrawingItem]:
        return [item for layer in self.layers.values() for item in layer.outdated(visible)]

    def undrawn(self) -> list[DrawingItem]:
        return [i for layer in self.layers.values() for i in layer.items.values() if not i.density]

    def _update_enlargement(self) -> None:
        # Once for a whole glide, since every counter has to be drawn again.
        sizes, self._sizes = self._sizes, self._label_sizes()
        if (enlargement := enlargement_at(self._zoom.goal * self._unit)) != self._enlargement:
            self._enlargement = enlargement
            self.stacks = self._stack_up(self.position.units)
            self._update_stacks()
        elif sizes == self._sizes:
            return
        self._update_highlights()
        self._update_callouts()

    def _label_sizes(self) -> tuple[float, float]:
        """Returns the size of places' names, and the map units to a pixel of a callout."""
        scale = self._zoom.goal
        return name_size(scale), _LABEL_STEP ** -round(math.log(scale, _LABEL_STEP))

    def _update_callouts(self) -> None:
        recap, notes, layer = self.position.recap, self.position.notes, self.layers["callouts"]
        # Labels stay where they are while units are only selected.
        crowded = recap.battles or notes
        subject = recap, notes, self._sizes, {stack.hex for stack in self.stacks if crowded}
        if self._differs("callouts", subject):
            seen, labels = self._sight, []
            if crowded:
                names = self.layers["names"].items.values()
                standing = [stack.area for stack in self.stacks] + [name.area for name in names]
                room = seen.area & self._zoom.map_rect
                labels = self.position.callouts(self.board, standing, self._sizes[1], room)
            grown = self._enlargement if any(map(at_sea, self.position.units)) else 1.0
            self.layers["bursts"].show(burst_drawings(self.board, recap, grown), seen)
            layer.show(labels, seen)
        lit = self.layers["highlights"].items
        for placed, item in layer.items.items():
            box = scaled_rect(cast(Callout, placed.drawing).box, placed.size).translated(*placed.at)
            item.setOpacity(_FADED if any(box.contains(*each.at) for each in lit) else 1)

    def lay_out_callouts(self) -> None:
        """Places the callouts afresh, after the view has been aimed at them."""
        self._laid_out_for.pop("callouts", None)
        self._update_callouts()

    @property
    def _sight(self) -> VisibleArea:
        """Gives what new items are drawn for. Until the first paint the view may yet be aimed."""
        seen = self._zoom.destination
        return seen if self.is_painted else VisibleArea(seen.area, 0)

    def _differs(self, layer: str, subject: object) -> bool:
        """Notes what a layer is to show, and says whether that has changed."""
        before, self._laid_out_for[layer] = self._laid_out_for.get(layer), subject
        return subject != before

    def _stack_up(self, units: Iterable[UnitView]) -> list[CounterStack]:
        shown = self.position
        marked = shown.ready, shown.selected
        return stack_up(
            self.board, units, *marked, self._enlargement, shown.recap.moved, shown.spread
        )

    def _update_highlights(self) -> None:
        """Updates the highlights. Each grows with the stack on it, which would hide it."""
        grown = {stack.hex: stack.enlargement for stack in self.stacks if stack.enlargement != 1}
        text_size = self._enlargement if any(map(at_sea, self.position.units)) else 1.0
        highlights = self.highlights + self._annotation_highlights
        if self._differs("highlights", (highlights, grown, text_size)):
            drawings, labels = [], []
            for each in (each for each in highlights if each.hex in self.board):
                drawing = highlight_in(self.board, each.hex, each.style)
                drawings.append(drawing.enlarged(grown.get(each.hex, 1.0)))
                if each.label:
                    text = HighlightLabel(each.label, each.style)
                    labels.append(in_hex(self.board, each.hex, text, (0, 30)).enlarged(text_size))
            self.layers["highlights"].show(drawings, seen := self._sight)
            self.layers["captions"].show(labels, seen)
        self._update_names()

    def _update_names(self) -> None:
        board, markers, size = self.board, self.position.markers, self._sizes[0]
        covered = {each.hex for each in self.highlights if each.label}
        covered.update(s.hex for s in self.stacks if s.units[0].id in self.position.spread)
        named = (stack for stack in self.stacks if board.places(stack.hex) or stack.enlargement > 1)
        standing = {(stack.hex, stack.enlargement, stack.units[0].kind) for stack in named}
        if self._differs("names", (standing, markers, size, covered)):
            names = place_labels(board, self.stacks, markers, size, covered)
            self.layers["names"].show(names, self._sight)

    def _update_stacks(self) -> None:
        stacks, position = self.stacks, self.position
        if self._moving:
            standing = (unit for unit in position.units if unit.id not in self._moving)
            stacks = self._stack_up(standing)
        self.layers["stacks"].show((stack.placed for stack in stacks), self._sight)

    def _animate_moves(self, news: Iterable[Event]) -> None:
        self._clear_layer("moving")
        self._moving = set()
        columns = []
        for path, units in moved_units(self.board, self.position.units, news).items():
            self._moving.update(unit.id for unit in units)
            placed = stack_up(self.board, units, enlargement=self._enlargement)[0].placed
            columns.append((placed._replace(at=self.board.centre(path[0])), path))
        if columns:
            layer = self.layers["moving"]
            anywhere = self._zoom.visible._replace(area=self._zoom.map_rect)
            layer.show((placed for placed, _ in columns), anywhere)
            items = [(layer.items[placed], path) for placed, path in columns]
            animation = move_animation(self.board, items, self.pace, self)
            animation.finished.connect(self._arrive)
            self._keep("moving", animation)

    def _arrive(self) -> None:
        self._moving = set()
        self._update_stacks()

    def _keep(self, layer: str, animation: Animation) -> None:
        self._animations[layer] = animation
        animation.finished.connect(lambda: self._clear_layer(layer))

    def _clear_layer(self, layer: str) -> None:
        if animation := self._animations.pop(layer, None):
            animation.stop()
            animation.deleteLater()
        if self.layers[layer].items:
            self.layers[layer].show((), self._zoom.visible)
