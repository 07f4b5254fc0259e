"""Keeping a trace short: the first turns of each loop and the first calls show, and no more."""

from collections import Counter

FEW, FEW_IN_FIT = 5, 2
MAX_TURNS = 1_000_000  # after which a loop of the caller's own is taken to be endless
# A whole fit takes these as one step each, to reach its update soon. Other traces go into them.
DETAILS = (
    *("scaled", "is_class", "signs", "gram", "safe_learning_rate"),  # before the loop
    *("hypothesis", "penalty", "without_intercept", "gain", "assess"),  # in it
)


class Loops:
    """Counts the turns of each loop that one call is in. ``spans`` has the lines of each."""

    def __init__(self, spans: dict[int, range], few: int) -> None:
        self.spans, self.few, self.line, self.is_folded = spans, few, 0, False
        self.turns: dict[int, int] = {}  # by the loop's first line, the outermost first

    def move_to(self, line: int) -> bool:
        """Returns whether this line begins a folded turn, in a loop that would otherwise show."""
        self.turns = {first: n for first, n in self.turns.items() if line in self.spans[first]}
        past = [first for first, n in self.turns.items() if n > self.few]
        # One turn more shows its first line, which may only find that the loop is over.
        begins, self.line, self.is_folded = past[:1] == [self.line], line, bool(past)
        if line in self.spans:
            self.turns[line] = self.turns.get(line, 0) + 1
        return begins


def described(folded: Counter[str]) -> str:
    """What was left out, in words.

    >>> described(Counter({"turn of the loop": 2000, "call of f": 1}))
    '2,000 turns of the loop, 1 call of f'
    """
    parts = [f"{n:,} {what.replace(' ', 's ', n > 1)}" for what, n in folded.items()]
    return ", ".join(parts)
