"""The outline of the region where a function is at least 0, in the square from (0, 0) to (1, 1).

Scores can be slow to compute. So look at a coarse grid, and at the examples, only to find an
outline; then follow it on a fine grid, one foot inside and one outside, until it closes.
"""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from ngml.plot._panel import between, within
from ngml.plot._svg import Point

Node = tuple[int, int]
Height = Callable[[Point], float]

N = 96  # cells along each side
STEP = 6  # of those, in each cell of the coarse grid


def outlines(height: Height, hints: list[Point]) -> list[list[Point]]:
    """Closed loops, which go round outside the square where the region reaches its edge."""

    @cache
    def inside(node: Node) -> bool:
        return min(node) >= 0 and max(node) <= N and height((node[0] / N, node[1] / N)) >= 0

    loops, seen = [], set()
    for a, b in _probes(hints):
        if inside(a) == inside(b):
            continue
        a, b = _narrow(inside, a, b) if inside(a) else _narrow(inside, b, a)
        loop = []
        while (a, b) not in seen:
            seen.add((a, b))
            loop.append(_crossing(height, (a[0] / N, a[1] / N), (b[0] / N, b[1] / N)))
            a, b = _advance(inside, a, b)
        if loop:
            loops.append([*loop, loop[0]])
    return loops


def _probes(hints: list[Point]) -> list[tuple[Node, Node]]:
    """Pairs of nodes that an outline may pass between."""
    coarse = range(0, N + 1, STEP)
    pairs = [((i, j), (k, j)) for j in coarse for i, k in pairwise([-1, *coarse, N + 1])]
    for u, v in filter(within, hints):
        i, j = round(u * N), round(v * N)
        pairs.append(((i, j), (i - i % STEP, j - j % STEP)))
    return pairs


def _narrow(inside: Callable[[Node], bool], a: Node, b: Node) -> tuple[Node, Node]:
    """Halve the way from a, inside, to b, outside, until they are neighbours."""
    while abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1:
        middle = (a[0] + b[0]) // 2, (a[1] + b[1]) // 2
        if middle in (a, b):  # they touch at a corner
            middle = a[0], b[1]
        a, b = (middle, b) if inside(middle) else (a, middle)
    return a, b


def _advance(inside: Callable[[Node], bool], a: Node, b: Node) -> tuple[Node, Node]:
    """One step with a inside and b outside: turn towards a, turn towards b, or go straight on."""
    di, dj = a[1] - b[1], b[0] - a[0]
    before_a, before_b = (a[0] + di, a[1] + dj), (b[0] + di, b[1] + dj)
    if not inside(before_a):
        return a, before_a
    return (before_b, b) if inside(before_b) else (before_a, before_b)


def _crossing(height: Height, a: Point, b: Point) -> Point:
    """Where the height passes 0. A height of just ±1 has no slope to go by, and needs halving."""
    if not within(b):
        return b
    for _ in range(4 if (height(a), height(b)) == (1, -1) else 0):
        middle = between(a, b, 0.5)
        a, b = (middle, b) if height(middle) >= 0 else (a, middle)
    return between(a, b, height(a) / (height(a) - height(b)))
