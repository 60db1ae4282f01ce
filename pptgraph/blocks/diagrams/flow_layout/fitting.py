"""Tries directions, grids and type sizes until a flow chart fits its box."""

from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from pptgraph.blocks.diagrams.flow_layout.axes import FRAME_PADDING, MIN_GAPS
from pptgraph.blocks.diagrams.flow_layout.chart import Chart
from pptgraph.blocks.diagrams.flow_layout.placing import is_tangled
from pptgraph.blocks.diagrams.flow_layout.routes import MAX_CELLS
from pptgraph.blocks.diagrams.flow_layout.sizing import MAX_FLAT_ROWS, NodeSize, Setting, TooTall, TooWide, typical_cell
from pptgraph.blocks.diagrams.flow_layout.tags import Tagged, Tags, tagged
from pptgraph.blocks.diagrams.flow_layout.tracks import Direction, Plan, plans_for
from pptgraph.blocks.diagrams.node_boxes import Words
from pptgraph.layout.context import SMALL_SIZE, LayoutContext, NoRoom
from pptgraph.themes.geometry import Box

# More than this cannot be read on a slide, and is refused without a search.
_MAX_NODES = 24
_MAX_LINKS = 36
_MAX_GRIDS_TRIED = 6
# The grid is chosen for this size, so that the floor is left for what does not turn out as estimated.
_PLANNING_SIZE = 13
# Down to this size, smaller type is preferred to wrapped labels.
_MIN_UNWRAPPED_SIZE = 14
_TAG_SIZE_STEP = 3
# A box that is wider than this, for its height, is left half empty by a flow that runs down.
_MAX_ASPECT_FOR_DOWN = 1.7
# A tangled flow is turned if that brings its cost down to this share.
_CLEARER_SHARE = 0.85
# Type that is larger by so many points is worth a plan that costs so much more: about a crossing and a bend.
_WORTHWHILE_SIZE_GAIN = 2
_COST_OF_LARGER_TYPE = 3

Wish = Direction | Literal["auto"]


class Fitted(NamedTuple):
    plan: Plan
    setting: Setting
    tags: Tags
    layout: Tagged


class _Grid(NamedTuple):
    columns: int
    rows: int
    direction: Direction


@lru_cache(maxsize=256)
def _refusals(chart: Chart, font: str) -> set[tuple[float, float, Wish]]:
    """The sizes of box that have proved too small. A slide asks again in each type size, and the answer is the same."""
    return set()


class Fitter:
    """Fits one chart to one box."""

    def __init__(self, context: LayoutContext, chart: Chart, box: Box) -> None:
        self._context = context
        self._chart = chart
        self._box = box
        self._is_upright = box.w < box.h * _MAX_ASPECT_FOR_DOWN
        self._marked = chart.marked_links()
        self._measured: dict[float, tuple[list[NodeSize], Tags]] = {}

    def fit(self, wish: Wish) -> Fitted:
        """In the wished direction if it can be, and in the largest type. Raises NoRoom."""
        graph = self._chart.graph
        if len(graph.nodes) > _MAX_NODES or len(graph.links) > _MAX_LINKS:
            raise NoRoom
        refusals = _refusals(self._chart, self._context.theme.body_font.latin)
        room = (self._box.w, self._box.h, wish)
        if room not in refusals and (fitted := self._search(wish)):
            return fitted
        refusals.add(room)
        raise NoRoom

    def _search(self, wish: Wish) -> Fitted | None:
        waiting = self._first_grids(wish)
        tried: set[_Grid] = set()
        while waiting and len(tried) < _MAX_GRIDS_TRIED:
            grid = waiting.pop(0)
            if grid in tried or not 0 < min(grid[:2]) <= max(grid[:2]) <= MAX_CELLS:
                continue
            tried.add(grid)
            outcome = self._on_grid(grid)
            if isinstance(outcome, Fitted):
                return self._refolded(outcome, grid, wish)
            is_wished = grid.direction == wish and len(tried) < _MAX_GRIDS_TRIED // 2
            waiting.insert(0 if is_wished else len(waiting), outcome)
        return None

    def _refolded(self, fitted: Fitted, grid: _Grid, wish: Wish) -> Fitted:
        """A flow in small type that leaves most of the height empty may be far easier to read in fewer columns.

        Turned, its main path stays straight, so that is tried before it is folded.
        """
        extent = fitted.plan.extent
        if fitted.setting.size > _MIN_UNWRAPPED_SIZE or extent.rows * 2 > grid.rows or extent.columns == 1:
            return fitted
        graph = self._chart.graph
        # Arrows that skip steps are hard to follow round a fold, which only very small type is worth.
        has_skips = extent.rows == 1 and len(graph.links) >= len(graph.nodes)
        may_fold = not has_skips or fitted.setting.size < _MIN_UNWRAPPED_SIZE
        column_counts = (extent.columns - 1, extent.columns - 2) if may_fold else ()
        grids = [grid._replace(columns=count) for count in column_counts if count > 0]
        if wish == "auto" and self._is_upright and grid.direction == "right" and extent.columns <= grid.rows:
            grids.insert(0, grid._replace(direction="down"))
        for other in map(self._on_grid, grids):
            if isinstance(other, _Grid) or other.plan.cost > fitted.plan.cost + _COST_OF_LARGER_TYPE:
                continue
            if other.setting.size >= fitted.setting.size + _WORTHWHILE_SIZE_GAIN:
                return other
        return fitted

    def _first_grids(self, wish: Wish) -> list[_Grid]:
        graph = self._chart.graph
        columns, rows = self._estimated_cells()
        right = _Grid(columns, rows, "right")
        down = _Grid(columns, rows, "up" if wish == "up" else "down")
        if wish != "auto":
            return [right, down] if wish == "right" else [down, right]
        first, second = (down, right) if self._is_upright and columns < len(graph.main_path) <= rows else (right, down)
        cost = self._cost(first)
        if is_tangled(graph, cost) and self._cost(second) < cost * _CLEARER_SHARE:
            return [second, first]
        return [first, second]

    def _cost(self, grid: _Grid) -> float:
        return min((plan.cost for plan in plans_for(self._chart.graph, *grid)), default=float("inf"))

    def _estimated_cells(self) -> tuple[int, int]:
        """How many columns and rows the box is likely to hold."""
        graph = self._chart.graph
        path = graph.main_path
        setting, tags = self._setting(_PLANNING_SIZE, may_wrap=True)
        width, _ = typical_cell(setting, path)
        _, height = typical_cell(setting, graph.nodes)
        path_links = set(pairwise(path))
        label_widths = [words.least_width for link, words in tags.labels.items() if graph.links[link][:2] in path_links]
        width += sum(max(0, label_width - MIN_GAPS[0] / 2) for label_width in label_widths) / len(path)
        frame_room = 3 * FRAME_PADDING if tags.captions else 0
        columns = (self._box.w + MIN_GAPS[0] - frame_room) // (width + MIN_GAPS[0])
        rows = (self._box.h + MIN_GAPS[1] - frame_room) // (height + MIN_GAPS[1])
        return min(MAX_CELLS, max(1, int(columns))), min(MAX_CELLS, max(1, int(rows)))

    def _on_grid(self, grid: _Grid) -> Fitted | _Grid:
        """The first of the grid's plans that fits, or else the grid to try in its place."""
        next_grids = []
        for plan in plans_for(self._chart.graph, *grid):
            try:
                smallest = self._fitted(plan, SMALL_SIZE, may_wrap=True)
            except TooWide:
                next_grids.append(grid._replace(columns=plan.extent.columns - 1))
            except TooTall:
                next_grids.append(grid._replace(rows=plan.extent.rows - 1))
            except NoRoom:
                continue
            else:
                return self._wrapped_if_flat(self._in_larger_type(plan) or smallest)
        if next_grids:
            return next_grids[0]
        is_short_of_rows = grid.rows < grid.columns
        return grid._replace(rows=grid.rows + 1) if is_short_of_rows else grid._replace(columns=grid.columns + 1)

    def _in_larger_type(self, plan: Plan) -> Fitted | None:
        largest = int(self._context.size)
        unwrapped = [(size, False) for size in range(largest, _MIN_UNWRAPPED_SIZE - 1, -1)]
        wrapped = [(size, True) for size in range(min(largest, _MIN_UNWRAPPED_SIZE), SMALL_SIZE, -1)]
        for size, may_wrap in unwrapped + wrapped:
            with suppress(NoRoom):
                return self._fitted(plan, size, may_wrap=may_wrap)
        return None

    def _wrapped_if_flat(self, fitted: Fitted) -> Fitted:
        """A row or two have height to spare, which is worth spending on wrapped labels in much larger type."""
        if fitted.plan.extent.rows <= MAX_FLAT_ROWS:
            for size in range(int(self._context.size), int(fitted.setting.size) + _WORTHWHILE_SIZE_GAIN - 1, -1):
                with suppress(NoRoom):
                    return self._fitted(fitted.plan, size, may_wrap=True)
        return fitted

    def _fitted(self, plan: Plan, size: float, *, may_wrap: bool) -> Fitted:
        setting, tags = self._setting(size, may_wrap=may_wrap)
        return Fitted(plan, setting, tags, tagged(self._chart, plan, setting, tags, self._box))

    def _setting(self, size: float, *, may_wrap: bool) -> tuple[Setting, Tags]:
        if size not in self._measured:
            context, chart = self._context, self._chart
            tag_size = max(SMALL_SIZE, size - _TAG_SIZE_STEP)
            captions = [Words(context, caption, "", tag_size) for caption in chart.captions]
            labels = {
                link: Words(context, label, "", tag_size, bold=link in self._marked)
                for link, label in enumerate(chart.labels)
                if label
            }
            self._measured[size] = [NodeSize(context, node, size) for node in chart.nodes], Tags(captions, labels)
        nodes, tags = self._measured[size]
        return Setting(size, nodes, may_wrap), tags
