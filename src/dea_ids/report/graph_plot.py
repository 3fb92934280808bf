"""Figure 1: the rule graph in layers, from top to bottom."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path

from dea_ids.report.plotting import COLOURS
from dea_ids.workflow.graph import RuleGraph

Node = tuple[str, ...]
"""A rule's name alone, or the place where an edge passes a layer."""
SEALED: dict[str, Any] = {"facecolor": "#e3f0f8", "edgecolor": COLOURS[0]}
TESTED: dict[str, Any] = {"facecolor": "#fdebdc", "edgecolor": COLOURS[1], "linestyle": "--"}
LAYER_INCHES, CHARACTER_INCHES, GAP_INCHES = 0.62, 0.068, 0.3
BOX_HEIGHT_PER_LINE = 0.1
RESTARTS, SWEEPS = 40, 8


@dataclass(frozen=True)
class Drawing:
    places: dict[Node, tuple[float, int]]
    """Inches across, and the layer."""
    routes: list[list[Node]]
    tested: set[str]
    size: tuple[float, float]


def arrange(graph: RuleGraph) -> Drawing:
    needs, depth = graph.without_implied_edges().needs, dict[str, int]()
    for rule in graph.upstream():
        depth[rule] = 1 + max((depth[each] for each in needs[rule]), default=-1)
    layers: list[list[Node]] = [[] for _ in range(max(depth.values()) + 1)]
    routes = []
    for rule, read in needs.items():
        layers[depth[rule]].append((rule,))
        for earlier in sorted(read):
            between = range(depth[earlier] + 1, depth[rule])
            passes: dict[int, Node] = {level: (earlier, rule, str(level)) for level in between}
            for level, node in passes.items():
                layers[level].append(node)
            routes.append([(earlier,), *passes.values(), (rule,)])
    layers = _untangle(layers, [step for route in routes for step in pairwise(route)])
    width = max(sum(map(_width, layer)) for layer in layers)
    places = {}
    for level, layer in enumerate(layers):
        slack = (width - sum(map(_width, layer))) / (len(layer) + 1)
        for at, node in enumerate(layer):
            places[node] = (sum(map(_width, layer[:at])) + slack * (at + 1) + _width(node) / 2, level)
    size = (max(width, 5.5) + 0.2, LAYER_INCHES * len(layers) + 0.6)
    return Drawing(places, routes, graph.reached_by_test_rows(), size)


def draw_graph(canvas: Figure, drawing: Drawing) -> None:
    axes = canvas.subplots()
    for route in drawing.routes:
        stops: list[tuple[float, float]] = [drawing.places[node] for node in route]
        stops[0] = (stops[0][0], stops[0][1] + _half_height(route[0]))
        stops[-1] = (stops[-1][0], stops[-1][1] - _half_height(route[-1]))
        points = stops[:1]
        for (x0, y0), (x1, y1) in pairwise(stops):
            points += [(x0, (y0 + y1) / 2), (x1, y0 + (y1 - y0) / 4), (x1, y1)]
        curve = Path(points, [Path.MOVETO] + [Path.CURVE4] * (len(points) - 1))
        axes.add_patch(
            FancyArrowPatch(path=curve, arrowstyle="-|>", mutation_scale=7, color="#7a8290", lw=0.8)
        )
    for node, place in drawing.places.items():
        if len(node) == 1:
            box = {"boxstyle": "round,pad=0.35", **(TESTED if node[0] in drawing.tested else SEALED)}
            axes.text(*place, node[0], ha="center", va="center", size=8, bbox=box)
    across, down = zip(*drawing.places.values(), strict=True)
    centre, half = (min(across) + max(across)) / 2, drawing.size[0] / 2
    axes.set(xlim=(centre - half, centre + half), ylim=(max(down) + 0.4, -0.4))
    axes.set_axis_off()
    handles = [
        Patch(label="before any test pool is read", **SEALED),
        Patch(label="from the test pools on", **TESTED),
    ]
    canvas.legend(handles=handles, loc="outside upper center", ncols=2)


def _width(node: Node) -> float:
    return GAP_INCHES + (CHARACTER_INCHES * max(map(len, node[0].split())) if len(node) == 1 else 0)


def _half_height(node: Node) -> float:
    return 0.07 + BOX_HEIGHT_PER_LINE * len(node[0].split())


def _untangle(layers: list[list[Node]], steps: list[tuple[Node, Node]]) -> list[list[Node]]:
    """Sort each layer by its neighbours' mean place, from several starts, and keep the fewest crossings."""
    neighbours = {
        node: [step[step[0] == node] for step in steps if node in step] or [node]
        for layer in layers
        for node in layer
    }
    level = {node: at for at, layer in enumerate(layers) for node in layer}
    pairs = [(one, other) for one, other in combinations(steps, 2) if level[one[0]] == level[other[0]]]
    random = Random(0)

    def attempt() -> dict[Node, float]:
        place = {node: random.random() for node in neighbours}
        for layer in [*layers, *reversed(layers)] * SWEEPS:
            pull = {
                node: sum(map(place.__getitem__, neighbours[node])) / len(neighbours[node]) for node in layer
            }
            place |= {
                node: (at + 0.5) / len(layer) for at, node in enumerate(sorted(layer, key=pull.__getitem__))
            }
        return place

    def crossings(place: dict[Node, float]) -> int:
        return sum((place[a] - place[c]) * (place[b] - place[d]) < 0 for (a, b), (c, d) in pairs)

    best = min((attempt() for _ in range(RESTARTS)), key=crossings)
    return [sorted(layer, key=best.__getitem__) for layer in layers]
