"""The outline of the region of a panel where a function is at least 0.

Scores can be slow to compute. So look at a coarse grid, and at the examples, only to find an
outline; then follow it on a fine grid, one foot inside and one outside, until it closes.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, product

from ngml.aliases import Rows
from ngml.plot._panel import Panel, between, within
from ngml.plot._svg import Point

Node = tuple[int, int]
Inside = Callable[[Node], bool]
Height = Callable[[Point], float]

N = 96  # cells along each side
STEP = 6  # of those, in each cell of the coarse grid


def outlines(panel: Panel, height: Height, hints: Rows) -> list[list[Point]]:
    """Closed loops, which go round just outside the frame where the region reaches its edge."""

    def at(node: Node) -> Point:
        return panel.values((node[0] / N, node[1] / N))

    @cache
    def inside(node: Node) -> bool:
        return _on_grid(node) and height(at(node)) >= 0

    loops = []
    seen = set()
    for a, b in _starts(inside, panel.shares(hints)):
        loop = []
        while (a, b) not in seen:
            seen.add((a, b))
            just_outside = between(at(a), at(b), 0.001)
            loop.append(_crossing(height, at(a), at(b)) if _on_grid(b) else just_outside)
            a, b = _advance(inside, a, b)
        if loop:
            loops.append([*loop, loop[0]])
    return loops


def _on_grid(node: Node) -> bool:
    return min(node) >= 0 and max(node) <= N


def _starts(inside: Inside, hints: list[Point]) -> Iterator[tuple[Node, Node]]:
    """Neighbours of which only the first is inside, to either side of a coarse node or a hint."""
    coarse = product(range(0, N + 1, STEP), repeat=2)
    near_hints = [(round(u * N), round(v * N)) for u, v in filter(within, hints)]
    for (i, j), way in product([*coarse, *near_hints], (-1, 1)):
        row = [(i + way * k, j) for k in range(STEP + 1)]
        if inside(row[0]) != inside(row[-1]):
            a, b = next((a, b) for a, b in pairwise(row) if inside(a) != inside(b))
            yield (a, b) if inside(a) else (b, a)


def _advance(inside: Inside, a: Node, b: Node) -> tuple[Node, Node]:
    """One step with a inside and b outside: turn towards a, turn towards b, or go straight on."""
    di, dj = a[1] - b[1], b[0] - a[0]
    before_a, before_b = (a[0] + di, a[1] + dj), (b[0] + di, b[1] + dj)
    if not inside(before_a):
        return a, before_a
    return (before_b, b) if inside(before_b) else (before_a, before_b)


def _crossing(height: Height, a: Point, b: Point) -> Point:
    """Where the height passes 0. A height of just ±1 has no slope to go by, and needs halving."""
    if (height(a), height(b)) == (1, -1):
        for _ in range(4):
            middle = between(a, b, 0.5)
            if height(middle) >= 0:
                a = middle
            else:
                b = middle
    return between(a, b, height(a) / (height(a) - height(b)))
