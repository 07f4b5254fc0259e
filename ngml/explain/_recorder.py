"""The tracer that Python calls at each line, and the steps that it writes down."""

import dis
import re
import sys
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ngml.explain._changes import Changes, Watcher, without_idle_doubts
from ngml.explain._scope import Listing, Scope, is_detail, is_fit, is_ngml, module_of
from ngml.explain._snapshots import Camera
from ngml.explain._values import Keeper, message, variables_of

MAX_STEPS = 1000
FEW = 5  # how many turns of a loop show, and how many calls from one line
FEW_IN_FIT = 2
MAX_TURNS = 1_000_000  # after which a loop of the caller's own is taken to be endless


@dataclass(frozen=True)
class TraceStep:
    """One moment of a :class:`Trace`: in ``function``, at ``line`` of ``file``.

    ``event`` is ``"line"`` just before the line runs. It is ``"return"``, ``"yield"`` or
    ``"raise"`` as the line does that, and ``value`` is then the value, or the error's message.
    ``source`` is the line's whole statement. ``depth`` counts the calls that led here, and
    ``caller`` is the number of the step that made the last of them, or None. ``folded`` says what
    was left out just before this step, such as ``"95 turns of the loop"``, or is empty.

    ``variables`` maps each name to its value at that moment. Numbers, texts and matrices never
    change, and are there as they are, until the large ones add up to 500,000 entries. Lists,
    tuples, sets and dicts are copies, of up to 100 items each and about 1,000 in all, with ``...``
    for the rest. Anything else, such as a model or an array, is there as a text. An object of your
    own shows its attributes: its ``__repr__`` is not called, since that could change the call.

    >>> from ngml import explain, regression
    >>> step = explain.trace(regression.cost, [2, 2], [0, 1, 2, 3], [4, 7, 7, 8]).steps[-5]
    >>> step.function, step.source[:14], step.variables["errors"]
    ('cost', 'sum_of_squares', [-2, -3, -1, 0])
    """

    file: str
    line: int
    function: str
    variables: dict[str, Any]
    event: str
    value: Any
    depth: int
    caller: int | None
    _call: "Call" = field(repr=False, compare=False)
    folded: str = ""
    _changes: Changes = field(default_factory=dict, repr=False, compare=False)

    @property
    def source(self) -> str:
        listing = self._call.listing
        text = "\n".join(listing.lines.get(n, "") for n in listing.span(self.line))
        return textwrap.dedent(text) or f"line {self.line}"


class Recorder:
    """Python calls this as each function starts, and as each generator resumes."""

    def __init__(self) -> None:
        self.steps: list[TraceStep] = []
        self.scope = Scope()
        self.is_cut = False
        self.keeper, self.camera = Keeper(), Camera()
        self.calls = Counter[object]()  # of each function, from each line
        self.folded = Counter[str]()  # what has been left out since the last step

    def __call__(self, frame: FrameType, event: str, value: Any) -> "Call | None":
        if not self.scope.shows(frame):
            return None
        caller, is_hidden = self.caller_of(frame)
        if call := self.call_in(frame):
            call.caller, call.is_hidden = caller, is_hidden
            return call
        return None if is_hidden or self.folds(frame, caller) else Call(self, frame, caller)

    def finish(self) -> None:
        """Drop the snapshots of the calls that never returned."""
        for step in self.steps:
            step._call.watcher.forget()

    def call_in(self, frame: FrameType) -> "Call | None":
        tracer: object = frame.f_trace
        return tracer if isinstance(tracer, Call) and tracer.recorder is self else None

    def caller_of(self, frame: FrameType) -> "tuple[Call | None, bool]":
        """The nearest caller that is recorded, and whether this call is part of a hidden step."""
        outer = frame.f_back
        while outer and outer.f_code.co_name != "_recorded":
            if call := self.call_in(outer):
                return call, call.is_folded
            if self.scope.shows(outer) or self.scope.hides(outer, frame):
                return None, True
            outer = outer.f_back
        return None, False

    def folds(self, frame: FrameType, caller: "Call | None") -> bool:
        """Has this line called this function often enough?"""
        name = frame.f_code.co_name
        place = (frame.f_code, caller and (caller.code, caller.line))
        few = caller.few if caller else FEW
        if few == FEW_IN_FIT and is_detail(frame):
            return True
        self.calls[place] += 1
        if is_extra := self.calls[place] > few:
            self.folded[f"call of {name}"] += 1
            self.is_cut = True
        return is_extra


class Call:
    """Python calls this for each event in one frame."""

    def __init__(self, recorder: Recorder, frame: FrameType, caller: "Call | None") -> None:
        self.recorder = recorder
        self.listing = Listing(frame)
        self.module = module_of(frame)
        self.code = frame.f_code
        self.caller = caller
        self.is_hidden = False
        self.few: int = caller.few if caller else FEW
        if is_fit(frame):
            self.few = FEW_IN_FIT
        self.line, self.error = 0, ""
        self.turns: dict[int, int] = {}  # of the loops that it is in, by their first lines
        self.past: list[int] = []  # those that have had their few turns, the outermost first
        self.latest: int | None = None  # the number of its latest step
        self.has_skipped = False  # whether any of its lines have run unseen since that step
        self.watcher = Watcher(recorder.camera)

    @property
    def is_folded(self) -> bool:
        return self.is_hidden or bool(self.past) or len(self.recorder.steps) >= MAX_STEPS

    def __call__(self, frame: FrameType, event: str, value: Any) -> "Call":
        # From Python 3.14, pdb passes each event on again. And a generator may outlive its trace.
        if sys._getframe(1) is not frame or sys.gettrace() is not self.recorder:
            return self
        if event == "line" and not self.listing.goes_on(self.line, frame.f_lineno):
            self.start_line(frame)
        elif event == "exception" and value[0] not in (StopIteration, GeneratorExit):
            self.error = message(value[1])
            if not self.is_folded:
                self.record(frame, "raise", self.error)
        elif event == "return" and not self.is_hidden:  # Python says so of a yield or an error too.
            if dis.opname[self.code.co_code[frame.f_lasti]].startswith("RETURN"):
                self.record(frame, "return", self.recorder.keeper.kept(value))
                self.watcher.forget()
            elif value is not None and not self.is_folded:
                self.record(frame, "yield", self.recorder.keeper.kept(value))
            elif value is None and self.error and self.is_folded:  # It ends the folded loop.
                self.record(frame, "raise", self.error)
        return self

    def start_line(self, frame: FrameType) -> None:
        self.move_to(self.listing.span(frame.f_lineno)[0])
        text = self.listing.lines.get(self.line, "")
        if self.turns.get(self.line, 0) > MAX_TURNS and not is_ngml(frame):
            raise TimeoutError(f"Line {self.line}'s loop was stopped after {MAX_TURNS:,} turns.")
        if self.is_folded:
            self.recorder.is_cut = self.has_skipped = True
        elif not (is_ngml(frame) and re.match(r" *(try:|def )", text)):
            self.record(frame, "line", None)

    def move_to(self, line: int) -> None:
        """Count the turns of each loop, and those that are left out."""
        loops = self.listing.loops
        self.turns = {first: n for first, n in self.turns.items() if line in loops[first]}
        # One turn more shows its first line, which may only find that the loop is over.
        self.past = [first for first, n in self.turns.items() if n > self.few]
        if self.past[:1] == [self.line] and not self.is_hidden:
            self.recorder.folded["turn of the loop"] += 1
        if line in loops:
            self.turns[line] = self.turns.get(line, 0) + 1
        self.line = line
        self.error = ""

    def record(self, frame: FrameType, event: str, value: Any) -> None:
        recorder = self.recorder
        caller = self.caller.latest if self.caller else None
        depth = 0 if caller is None else recorder.steps[caller].depth + 1
        place = self.code.co_filename, self.line or frame.f_lineno, self.code.co_name
        live = variables_of(frame)
        variables = {name: recorder.keeper.kept(a) for name, a in live.items()}
        changes = self.changes_in(live)
        folded = ", ".join(
            f"{n:,} {what.replace(' ', 's ', n > 1)}" for what, n in recorder.folded.items()
        )
        self.latest = len(recorder.steps)
        self.has_skipped = False
        recorder.folded.clear()
        recorder.steps.append(
            TraceStep(*place, variables, event, value, depth, caller, self, folded, changes)
        )

    def changes_in(self, variables: dict[str, Any]) -> Changes:
        """What has become of the variables since this call's latest step."""
        changes = self.watcher.changes(variables)
        if self.latest is None:
            return changes
        latest = self.recorder.steps[self.latest]
        if self.has_skipped or latest.line not in self.listing.lines:
            return changes  # There is no knowing what ran, so every doubt stands.
        adds_variable = any(name not in latest.variables for name in variables)
        return without_idle_doubts(changes, latest.source, adds_variable)
