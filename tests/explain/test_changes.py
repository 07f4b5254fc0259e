"""A trace shows each change that a line makes, or says that it cannot tell."""

import html
import json
import linecache
import random
import re
import tracemalloc
from array import array
from collections import OrderedDict, defaultdict, deque, namedtuple
from fractions import Fraction

import pytest

from ngml import Matrix, Vector, kernels
from ngml.explain import trace


class Box:
    def __init__(self, **attributes):
        vars(self).update(attributes)


class Slotted:
    __slots__ = ("items",)

    def __init__(self):
        self.items = [0] * 30


class Heir(Slotted):
    __slots__ = ("more",)


Pair = namedtuple("Pair", "first second")
NAMES = {a.__name__: a for a in (Box, Heir, Pair, Matrix, Vector, Fraction, array, deque)}
NAMES |= {"defaultdict": defaultdict, "OrderedDict": OrderedDict}
NAMES |= {"random": random, "kernels": kernels}


@pytest.fixture
def traced(monkeypatch):
    """Trace a function that has these lines."""

    def traced(*lines, **names):
        code = "def f():\n" + "".join(f"    {line}\n" for line in [*lines, "return 'end'"])
        monkeypatch.setitem(linecache.cache, "<cell>", (0, None, code.splitlines(True), "<cell>"))
        names |= NAMES
        exec(compile(code, "<cell>", "exec"), names)
        run = trace(names["f"])
        assert run.error is None
        return run

    return traced


def under(line, run):
    """What the transcript says under this line of the outermost call."""
    after = str(run).split(f"\n    {line}\n")[1]
    until_next_line = re.split(r"^    \S", after, flags=re.MULTILINE)[0]
    return re.findall(r"^      → (.*)", until_next_line, flags=re.MULTILINE)


def stepper_shows_news(run):
    """Does the stepper's last line differ from the line before, in a value or by a remark?"""
    data = json.loads(html.unescape(re.search("data-trace='([^']*)'", run._repr_html_())[1]))
    *_, before, after, _ = [row for row in data["steps"] if row[0] == 0]
    return before[5] != after[5] or bool(after[8])


@pytest.mark.parametrize(
    "start, line, told",
    [
        ("v = [0] * 20", "v[12] = 5", ["v[12] = 5"]),
        ("v = [0] * 200_000", "v[150_000] = 5", ["v[150000] = 5"]),
        ("v = [0] * 20", "v[12] = 0.0", ["v[12] = 0.0"]),
        ("v = [0] * 200", "v.append(5)", ["len(v) = 201", "v[200] = 5"]),
        ("v = [0] * 200", "v.pop()", ["len(v) = 199"]),
        ("v = list(range(200))", "del v[198]", ["len(v) = 199", "v[198] = 199"]),
        ("v = [0] * 200", "v = [0] * 199 + [5]", ["v[199] = 5"]),
        ("v = (0,) * 200", "v = (0,) * 199 + (5,)", ["v[199] = 5"]),
        ("v = [[[[[0]]]]]", "v[0][0][0][0][0] = 5", ["v[0][0][0][0][0] = 5"]),
        ("X = [[0] * 5 for _ in range(5000)]", "X[4000][3] = 5", ["X[4000][3] = 5"]),
        ("v = [0] * 20; v.append(v)", "v[12] = 5", ["v[12] = 5"]),
        ("t = 1.0", "t += 1e-9", ["t = 1.000000001"]),
        ("t = 0.0", "t = -t", ["t = -0.0"]),
        ("v = [1.0]", "v[0] += 1e-9", ["v[0] = 1.000000001"]),
        ("n = 10**5000", "n += 7", ["n has changed by 7"]),
        ("q = Fraction(10**30, 3)", "q += Fraction(1, 3)", ["q has changed by 1/3"]),
        ("s = 'a' * 999", "s = s[:500] + 'bc' + s[502:]", ["s[500:502] = 'bc'"]),
        ("s = 'a' * 999", "s += 'a'", ["len(s) = 1000"]),
        ("d = dict.fromkeys(range(200), 0)", "d[150] = 5", ["d[150] = 5"]),
        ("d = dict.fromkeys(range(200), 0)", "d[777] = 5", ["d[777] = 5"]),
        ("d = dict.fromkeys(range(200), 0)", "del d[150]", ["d[150] is deleted"]),
        ("d = defaultdict(int, dict.fromkeys(range(200), 0))", "d[777]", ["d[777] = 0"]),
        ("s = set(range(200))", "s.add(200)", ["s has gained 200"]),
        ("s = set(range(200))", "s.remove(150)", ["s has lost 150"]),
        ("q = deque([0] * 200)", "q[150] = 5", ["q[150] = 5"]),
        ("b = bytearray(200)", "b[150] = 5", ["b[150] = 5"]),
        ("a = array('d', [0] * 200)", "a[150] = 5", ["a[150] = 5.0"]),
        ("box = Box(items=[0] * 30)", "box.items[20] = 7", ["box.items[20] = 7"]),
        ("box = Heir()", "box.items[20] = 7", ["box.items[20] = 7"]),
        ("v = [0] * 20 + [Box(a=1)]", "del v[20].a", ["v[20].a is deleted"]),
        ("p = Pair(0, [0] * 30)", "p.second[20] = 7", ["p[1][20] = 7"]),
        ("v = Vector([0] * 200)", "v = Vector([0] * 150 + [5] + [0] * 49)", ["v[150] = 5"]),
        (
            "A = Matrix([[0] * 300] * 300)",
            "A = Matrix([[0] * 300] * 99 + [[0] * 70 + [5] + [0] * 229] + [[0] * 300] * 200)",
            ["A[99, 70] = 5"],
        ),
        ("A = Matrix([[0]] * 300)", "A = Matrix([[0]] * 301)", ["A.shape = (301, 1)"]),
        ("g = min", "g = max", ["g has changed"]),
        ("g = Box().__init__", "g = Heir().__init__", ["g is now another method"]),
        ("x = 1", "del x", ["x is deleted"]),
        ("_x = 1", "_x = 2", ["_x = 2"]),
    ],
)
def test_a_change_shows_where_the_brief_form_hides_it(traced, start, line, told):
    run = traced(start, line)
    assert under(line, run) == told
    assert stepper_shows_news(run)


@pytest.mark.parametrize(
    "start, line, told",
    [
        ("a = np.zeros(2000)", "a[1000] = 5", "a[1000] = 5.0"),
        ("a = np.zeros((1000, 1000))", "a[500, 70] = 5", "a[500, 70] = 5.0"),
        ("a = np.ones(2)", "a[1] += 1e-12", "a[1] = 1.000000000001"),
        ("a = np.full(2000, np.nan)", "a[1000] = 5", "a[1000] = 5.0"),
        ("a = np.array(['x'] * 2000)", "a[1000] = 'y'", "a[1000] = 'y'"),
        ("a = np.array([None] * 2000)", "a[1000] = 5", "a[1000] = 5"),
        ("t = np.float64(1)", "t += 1e-9", "t = 1.000000001"),
    ],
)
def test_a_change_shows_in_an_array(traced, start, line, told):
    run = traced(start, line, np=pytest.importorskip("numpy"))
    assert under(line, run) == [told]
    assert stepper_shows_news(run)


def test_a_change_out_of_sight_shows_beside_one_in_sight(traced):
    line = "v[0], v[12] = v[12], v[0]"
    told = under(line, traced("v = list(range(20))", line))
    assert told[0].startswith("v = [12, 1,") and "v[12] = 0" in told


def test_of_many_changes_three_are_listed(traced):
    *listed, rest = under("v[50:] = [1] * 50", traced("v = [0] * 100", "v[50:] = [1] * 50"))
    assert listed == ["v[50] = 1", "v[51] = 1", "v[52] = 1"] and "more" in rest


def test_a_change_in_self_is_told_once():
    class Tally(Box):
        def count(self):
            self.items[20] += 1

    assert str(trace(Tally(items=[0] * 30).count)).count("→ self.items[20] = 1") == 1


def test_a_global_that_can_be_called_is_still_a_variable(traced):
    run = traced("global k", "k = kernels.Gaussian(2)", k=kernels.Gaussian(1))
    assert "sigma=2" in under("k = kernels.Gaussian(2)", run)[0]


@pytest.mark.parametrize(
    "start, line",
    [
        ("v = [0.5] * 200", "v = [a + 0 for a in v]"),
        ("v = [float('nan')] * 200", "v[150] = float('nan')"),
        ("d = {(k, 'a'): [k] for k in range(200)}", "d = {(k, 'a'): [k] for k, _ in d}"),
        ("s = set(range(1000, 1200))", "s.add(1100)"),
        ("X = ((0.5, 1.5),) * 400_000", "len(X)"),
    ],
)
def test_a_line_that_changes_nothing_shows_no_change(traced, start, line):
    run = traced(start, line)
    assert under(line, run) == [] and not stepper_shows_news(run)


@pytest.mark.parametrize(
    "start, line",
    [
        ("v = [0] * 1_000_000", "v[500_000] = 5"),
        ("v = [[0] for _ in range(50_000)]", "v[40_000][0] = 5"),
        ("v = iter([1, 2])", "next(v)"),
        ("v = random.Random(0)", "v.random()"),
        ("v = OrderedDict.fromkeys(range(200))", "v.move_to_end(150)"),
        ("v = [0] * 1_000_000; change = v.__setitem__", "change(500_000, 5)"),
    ],
)
def test_what_cannot_be_compared_is_not_passed_over_in_silence(traced, start, line):
    run = traced(start, "other = 1", line)
    (told,) = under(line, run)
    assert "cannot tell whether v " in told and stepper_shows_news(run)
    assert under("other = 1", run) == ["other = 1"]


def test_a_list_too_large_to_compare_still_shows_a_new_length(traced):
    assert under("v.pop()", traced("v = [0] * 1_000_000", "v.pop()")) == ["len(v) = 999999"]


def test_a_long_trace_of_a_large_list_tells_of_every_line(traced):
    lines = [f"v[{100 + k}] = 1" for k in range(60)]
    run = traced("v = [0] * 250_000", *lines)
    assert under(lines[0], run) == [lines[0]]
    assert "cannot tell" in under(lines[-1], run)[0]  # It has compared enough by then.
    assert all(under(line, run) for line in lines)


def test_a_finished_trace_holds_no_whole_copies():
    def lengths():
        v = [0] * 250_000
        yield len(v)

    tracemalloc.start()
    run = trace(lambda: next(lengths()))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert run.result == 250_000 and held < 1_000_000  # One copy would take two million bytes.


def test_comparing_runs_none_of_the_callers_methods(traced):
    calls = []

    def spy(name):
        return lambda *_: calls.append(name)

    methods = "__eq__ __ne__ __len__ __iter__ __getitem__ __repr__ __bool__ __getattr__ keys items"
    spies = {name: spy(name) for name in methods.split()}
    Key = type("Key", (), spies | {"__hash__": lambda self: calls.append("hash") or id(self)})
    Row, Table = type("Row", (list,), spies), type("Table", (dict,), spies)
    key = Key()
    names = {"d": Table({key: Row([0] * 30)}), "s": {key}, "Key": Key}
    calls.clear()
    lines = "list.append(*dict.values(d), 5)", "dict.update(d, a=Key())", "s.add(1)"
    assert "[30] = 5" in str(traced(*lines, **names))
    assert calls == []


def test_an_array_of_objects_is_read_without_their_methods(traced):
    np, calls = pytest.importorskip("numpy"), []
    Nosy = type("Nosy", (), {"__repr__": lambda self: calls.append("repr") or "Nosy"})
    str(traced("a[0] = 1", a=np.array([Nosy(), Nosy()])))
    assert calls == []
