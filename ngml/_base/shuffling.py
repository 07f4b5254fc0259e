"""An order for the rows that depends on the seed alone."""

import random
from collections import Counter
from typing import Any

from ngml._base import inputs
from ngml.aliases import Row


def interleaved(y: Row, seed: int, stratify: bool) -> list[int]:
    """The rows, shuffled. If stratified: one of each class first, then all classes in step."""
    generator = random.Random(inputs.count(seed, "seed", least=0))
    # Python promises the same random() in every version. It makes no such promise for shuffle().
    order = sorted(range(len(y)), key=lambda _: generator.random())
    if not stratify:
        return order
    sizes, seen, progress = Counter(y), Counter[Any](), {}
    for i in order:
        progress[i] = (seen[y[i]] + 0.5) / sizes[y[i]] if seen[y[i]] else 0
        seen[y[i]] += 1
    return sorted(order, key=progress.__getitem__)
