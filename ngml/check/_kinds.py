"""Is a cost, a gradient or a descent for linear regression, or for logistic regression?

The courses use the same names for both. A cost shows its kind by being right for one, or by making
a classic mistake. A gradient cannot: the linear one is the logistic one without its sigmoid. So it
goes by the cost that it belongs with.
"""

import re
from dataclasses import replace
from functools import cached_property

from ngml.check._exercises import LOGISTIC_STEP
from ngml.check._finding import LINEAR, LOGISTIC, SHARED_NAMES, Attempt, other_costs, simplified
from ngml.check._marking import Mark, Marker
from ngml.check._tutor import WORKED, Verdict
from ngml.check.course import stub_name

KIND_NAMES = {LINEAR: "linear regression", LOGISTIC: "logistic regression"}
COSTS = {f"{LINEAR}.cost", f"{LOGISTIC}.cost"}
SWAPPED = "unpacks dj_db and dj_dw in one order, but your gradient returns them in the other."


class Kinds:
    def __init__(self, marker: Marker, attempts: list[Attempt]) -> None:
        self.marker = marker
        self.mark_as = marker.mark_as
        self.attempts = attempts
        self._in_use = [a for a in attempts if not (a.is_untouched or a.is_given)]
        names = [name.partition(".") for name in marker.homework.exercises]
        self._kinds_set = {kind for kind, _, part in names if part in SHARED_NAMES} & {*KIND_NAMES}

    def mark(self, attempt: Attempt) -> Mark:
        """Its verdict, for the exercise that it answers."""
        if len(attempt.exercises) == 1:
            mark = self.mark_as(attempt, attempt.exercises[0])
        elif len(self._kinds_set) == 1:
            (kind,) = self._kinds_set
            mark = self.mark_as(attempt, f"{kind}.{attempt.part}")
            mark = replace(mark, is_sure=mark.passes or mark.resembles)
        elif attempt.part == "cost":
            mark = self.shown(attempt) or self._matches_neither(attempt)
        else:
            mark = self._by_its_cost(attempt)
        if attempt.part == "step" and not attempt.is_declared:
            linear = self.mark_as(attempt, f"{LINEAR}.step")
            if "gradient" in _extras(linear):  # It is handed its gradient, so it suits both kinds.
                mark = linear
        if mark.verdict and self._unpacks_wrongly(mark):
            return replace(mark, verdict=Verdict(False, f"{mark.exercise} {SWAPPED}", "wrong"))
        return mark

    def shown(self, attempt: Attempt) -> Mark | None:
        """Its mark as the kind that its name or its own results show it to be, if they do."""
        if len(attempt.exercises) == 1:
            return self.mark_as(attempt, attempt.exercises[0])
        for exercise in attempt.exercises:
            if self.mark_as(attempt, exercise).passes:
                return self.mark_as(attempt, exercise)
        marks = [self.mark_as(attempt, exercise) for exercise in attempt.exercises]
        return next((mark for mark in marks if mark.resembles), None)

    def _by_its_cost(self, attempt: Attempt) -> Mark:
        shown = self.shown(attempt)
        if cost := self._cost_of(attempt, shown):
            mark = self.mark_as(attempt, f"{cost.kind}.{attempt.part}")
            return _because_of(cost, mark, shown) if shown and shown.kind != cost.kind else mark
        if shown and shown.passes and shown.kind == LINEAR and self._follows_logistic(attempt):
            return _cannot_tell(shown)
        return shown or self._matches_neither(attempt)

    @cached_property
    def _costs(self) -> list[Attempt]:
        """The attempts at a cost, and the file's other costs if their kind is known, in order."""
        others = filter(self.shown, other_costs(self.marker.submission, self.attempts))
        costs = [a for a in self.attempts if a.exercises[0] in COSTS and not a.is_given]
        return sorted([*costs, *others], key=lambda cost: cost.position)

    def _known_costs(self) -> list[Mark]:
        marks = [self.shown(cost) for cost in self._costs if not cost.is_untouched]
        return [mark for mark in marks if mark]

    def is_all_logistic(self) -> bool:
        return {cost.kind for cost in self._known_costs()} == {LOGISTIC}

    def _cost_of(self, attempt: Attempt, shown: Mark | None) -> Mark | None:
        """The cost that a gradient or a descent belongs with, if the kind of that is known."""
        matching = [cost for cost in self._costs if _family(cost.called) == _family(attempt.called)]
        nearest = _nearest(matching, attempt)
        if nearest and not nearest.is_untouched:
            return self.shown(nearest)
        nearest = _nearest([cost for cost in self._costs if not cost.is_untouched], attempt)
        cost = self.shown(nearest) if nearest else None
        if cost is None:
            return None
        if cost.kind == LINEAR and self._follows_logistic(attempt, since=cost.attempt.position):
            return None  # A new lab has begun between the two.
        if shown and shown.kind != cost.kind and self._is_served(cost, attempt):
            return next((other for other in self._known_costs() if other.kind == shown.kind), None)
        return cost

    def _is_served(self, cost: Mark, attempt: Attempt) -> bool:
        """Does this cost have a function of its own kind already, in the place of this attempt?"""
        if cost.trials and cost.trials[-1].exercise.name.endswith("gradient"):
            return attempt.part == "gradient"  # It returns (J, gradient).
        others = [a for a in self._in_use if a.part == attempt.part and a is not attempt]
        return any((mark := self.shown(a)) and mark.kind == cost.kind for a in others)

    def _follows_logistic(self, attempt: Attempt, since: int = -1) -> bool:
        """Is there a sigmoid above it, or another function of logistic regression's?"""
        above = [a for a in self._in_use if since < a.position < attempt.position]
        if any(a.exercises[0].startswith(LOGISTIC) for a in above):
            return True
        costs = [self.shown(a) for a in above if a.part == "cost"]
        return any(cost and cost.kind == LOGISTIC for cost in costs)

    def _matches_neither(self, attempt: Attempt) -> Mark:
        """It is told what each kind would give. The report finds a place for it."""
        marks = [self.mark_as(attempt, exercise) for exercise in attempt.exercises]
        if self._follows_logistic(attempt):
            marks.reverse()
        if not marks[0].trials:  # It could not be run at all.
            return replace(marks[0], is_sure=False)
        is_wrong = any(mark.verdict.status == "wrong" for mark in marks)
        if is_wrong:
            lines = [f"It is the {attempt.part} of neither linear nor logistic regression."]
            for mark in marks:
                lines += [f"If it is for {KIND_NAMES[mark.kind]}:", _without_working(mark, "  ")]
            verdict = Verdict(False, "\n".join(lines), "wrong")
        else:
            verdict = marks[0].verdict
        return replace(marks[0], verdict=verdict, is_sure=False)

    def _unpacks_wrongly(self, step: Mark) -> bool:
        """A descent that is given its gradient must suit the one that the file has for it."""
        if "gradient" not in _extras(step):
            return False
        gradients = [a for a in self._in_use if a.part == "gradient"]
        above = [a for a in gradients if a.position < step.attempt.position]
        gradient = self.shown(above[-1]) if above else None
        if not (gradient and gradient.verdict and "b" in _extras(gradient)):
            return False
        return gradient.trials[0].convention.b_first != step.trials[0].convention.b_first


def _nearest(costs: list[Attempt], attempt: Attempt) -> Attempt | None:
    """The last one above the attempt, or else the first one below."""
    above = [cost for cost in costs if cost.position <= attempt.position]
    if above:
        return above[-1]
    return costs[0] if costs else None


def _extras(mark: Mark) -> frozenset[str]:
    return mark.trials[0].convention.extras if mark.trials else frozenset()


def _family(name: str) -> str:
    """What the names of a cost and of its gradient have in common, as in compute_…_reg."""
    return re.sub("cost|gradient|function", "", simplified(name))


def _without_working(mark: Mark, indent: str) -> str:
    text = mark.verdict.message.partition(WORKED)[0]
    return "\n".join(indent + line for line in text.strip().splitlines())


def _because_of(cost: Mark, mark: Mark, shown: Mark) -> Mark:
    """The mark of a function whose results are those of another kind than its cost's."""
    why = f"It is taken as {KIND_NAMES[cost.kind]}'s, since your cost {cost.attempt.called} is."
    if shown.verdict and shown.exercise != LOGISTIC_STEP.name:
        why += f"\nIf it is meant for {KIND_NAMES[shown.kind]}, add: {_naming(shown)}"
    return replace(mark, verdict=replace(mark.verdict, message=f"{why}\n{mark.verdict}"))


def _cannot_tell(linear: Mark) -> Mark:
    lines = [
        "The tutor cannot tell which regression it is for: the file has no cost that shows it.",
        "For logistic regression it is wrong, since the sigmoid is left out of h.",
        f"For linear regression it is right. If that is meant, add: {_naming(linear)}",
    ]
    verdict = Verdict(False, "\n".join(lines), "not recognised")
    return replace(linear, verdict=verdict, is_sure=False)


def _naming(mark: Mark) -> str:
    return f"{stub_name(mark.exercise)} = {mark.attempt.called}"
