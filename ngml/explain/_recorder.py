"""The tracer that Python calls at each line, and the steps that it writes down."""

import dis
import sys
import textwrap
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ngml.explain._listing import Listing
from ngml.explain._scope import MAX_STEPS, Scope, module_of
from ngml.explain._values import Keeper


@dataclass(frozen=True)
class TraceStep:
    """One moment of a :class:`Trace`: in ``function``, at ``line`` of ``file``.

    ``event`` is ``"line"`` just before the line runs. It is ``"return"``, ``"yield"`` or
    ``"raise"`` as the line does that, and ``value`` is then the value, or the error's message.
    ``source`` is the line's whole statement. ``depth`` counts the calls that led here, and
    ``caller`` is the number of the step that made the last of them, or None.

    ``variables`` maps each name to its value at that moment. Numbers, texts and matrices never
    change, and are there as they are, until the large ones add up to 500,000 entries. Lists,
    tuples, sets and dicts are copies, of up to 100 items each and about 1,000 in all, with ``...``
    for the rest. Anything else, such as a model or an array, is there as a text. An object of your
    own shows its attributes: its ``__repr__`` is not called, since that could change the call.

    >>> from ngml import explain, regression
    >>> step = explain.trace(regression.cost, [2, 2], [0, 1, 2, 3], [4, 7, 7, 8]).steps[3]
    >>> step.function, step.source, step.variables["errors"]
    ('cost', 'sum_of_squares = errors.dot(errors)', Vector([-2, -3, -1, 0]))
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

    @property
    def source(self) -> str:
        listing = self._call.listing
        text = "\n".join(listing.lines.get(n, "") for n in listing.span(self.line))
        return textwrap.dedent(text) or f"line {self.line}"


class Recorder:
    """Python calls this as each function starts, and as each generator resumes."""

    def __init__(self) -> None:
        self.steps: list[TraceStep] = []
        self.scope, self.keeper, self.is_cut = Scope(), Keeper(), False

    def __call__(self, frame: FrameType, event: str, value: Any) -> Any:
        return self.call_in(frame) or (Call(self, frame) if self.scope.shows(frame) else None)

    def call_in(self, frame: FrameType) -> "Call | None":
        tracer: object = frame.f_trace
        return tracer if isinstance(tracer, Call) and tracer.recorder is self else None

    def caller_of(self, frame: FrameType) -> int | None:
        """The number of the latest step in the nearest caller that shows."""
        while frame.f_back:
            frame = frame.f_back
            if call := self.call_in(frame):
                return call.latest
        return None


class Call:
    """Python calls this for each event in one frame."""

    def __init__(self, recorder: Recorder, frame: FrameType) -> None:
        self.recorder, self.listing, self.module = recorder, Listing(frame), module_of(frame)
        self.line = 0
        self.latest: int | None = None  # the number of its latest step

    def __call__(self, frame: FrameType, event: str, value: Any) -> "Call":
        keeper = self.recorder.keeper
        if sys._getframe(1) is not frame:  # From Python 3.14, pdb passes each event on again.
            return self
        if event == "line" and not self.listing.goes_on(self.line, frame.f_lineno):
            self.line = self.listing.span(frame.f_lineno)[0]
            self.record(frame, "line", None)
        elif event == "exception" and value[0] not in (StopIteration, GeneratorExit):
            self.record(frame, "raise", keeper.message(value[1]))
        elif event == "return":  # Python says so of a yield too, and of leaving by an exception.
            if dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN"):
                self.record(frame, "return", keeper.kept(value))
            elif value is not None:
                self.record(frame, "yield", keeper.kept(value))
        return self

    def record(self, frame: FrameType, event: str, value: Any) -> None:
        recorder, code = self.recorder, frame.f_code
        if sys.gettrace() is not self.recorder:  # This is a generator that outlived its trace.
            return
        if len(recorder.steps) == MAX_STEPS:
            recorder.is_cut = True
            return sys.settrace(None)
        caller = recorder.caller_of(frame)
        depth = 0 if caller is None else recorder.steps[caller].depth + 1
        place = code.co_filename, self.line or frame.f_lineno, code.co_name
        step = TraceStep(
            *place, recorder.keeper.variables_of(frame), event, value, depth, caller, self
        )
        self.latest = len(recorder.steps)
        recorder.steps.append(step)
