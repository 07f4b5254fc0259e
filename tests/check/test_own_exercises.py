"""A teacher's own exercise: how results are compared, and what its stub gives away."""

import doctest
import math
from fractions import Fraction
from functools import partial

import pytest

from ngml.check import Exercise, exercise, runner


def twelve(random):
    return {"p": [random.uniform(0.05, 0.3) for _ in range(12)]}


def product(p):
    return math.prod(p)


def centred(p):
    return sum(a - sum(p) / len(p) for a in p), max(p)


def long_list(p):
    return [k * p[0] for k in range(300)]


@pytest.mark.parametrize(
    ("solution", "function"),
    [
        (product, lambda p: 0),
        (product, lambda p: round(product(p), 9)),
        (product, lambda p: [0, 1, product(p), [9, 9]]),
        (product, lambda p: [product(p)]),
        (lambda p: (sum(p), 1e3 * product(p)), lambda p: (sum(p), 0)),
        (long_list, lambda p: long_list(p)[:200]),
        (long_list, lambda p: [*long_list(p), 0]),
        (long_list, lambda p: [*long_list(p)[:-1], 0]),
        (lambda p: [[[[[[p[0]] * 9]]]]], lambda p: [[[[[[p[0]] * 8 + [0]]]]]]),
        (lambda p: {"least": min(p)}, lambda p: {"most": min(p)}),
    ],
)
def test_the_whole_result_counts_at_the_answers_own_size(solution, function):
    task = Exercise("task", solution, twelve)
    assert exercise(task, solution) and exercise(task, function).status == "wrong"


@pytest.mark.parametrize(
    ("solution", "function"),
    [
        (product, lambda p: math.exp(sum(map(math.log, p)))),
        (centred, lambda p: [0, max(p)]),
        (lambda p: [Fraction(0), max(p)], centred),
        (long_list, lambda p: iter(long_list(p))),
        (lambda p: {"a": min(p), "b": "yes"}, lambda p: {"b": "yes", "a": min(p)}),
    ],
)
def test_rounding_and_containers_do_not_count_in_marking_or_in_the_stub(solution, function):
    task = Exercise("task", solution, twelve)
    assert exercise(task, function)
    assert failures(task, function) == 0 and failures(task, lambda p: 0) == 3


def failures(task, function):
    """Among the doctests of the stub, as a starter runs them."""
    names = {}
    exec(runner.homework(None).starter() + "\n" + task.stub, names)
    docstring = names[task.name].__doc__
    test = doctest.DocTestParser().get_doctest(docstring, names | {task.name: function}, "", "", 0)
    return doctest.DocTestRunner(verbose=False).run(test, out=len).failed


def test_a_difference_that_is_too_far_along_to_be_shown_is_named():
    verdict = exercise(Exercise("task", long_list, twelve), lambda p: [*long_list(p)[:-1], 0])
    assert "number 300" in verdict.message


@pytest.mark.parametrize("result", [math.nan, None, "text", []])
def test_accepts_is_not_fooled_by_a_result_of_another_form(result):
    task = Exercise("task", product, twelve, accepts=lambda result, p: not result < product(p))
    assert exercise(task, lambda p: 1) and exercise(task, lambda p: result).status == "wrong"


@pytest.mark.parametrize("inputs", [1, 2, 5])
def test_the_examples_never_cover_all_the_inputs(inputs):
    task = Exercise("task", lambda a: a + 70, lambda random: {"a": random.randrange(inputs)})
    assert task.stub.count(">>>") == inputs // 2


def test_a_stub_has_no_default_value_and_no_doctest_that_needs_the_course():
    def secret(p, factor=4711):
        """Scale the first.

        >>> task([1]) == long_list([4711])[1]
        True
        """
        return factor * p[0]

    task = Exercise("task", partial(secret, factor=4711), twelve)
    assert "Scale the first." in task.stub
    assert not any(word in task.stub for word in ("long_list", "factor", "secret", "partial"))


def test_a_teachers_doctest_and_text_are_kept():
    def task(text):
        """Count the backslashes.

        >>> task("none")
        0
        """
        return text.count("\\")

    own = Exercise("task", task, lambda random: {"text": '"""\n' + "\\ é" * random.randrange(40)})
    assert 'task("none")' in own.stub
    assert failures(own, task) == 0 and failures(own, lambda text: -1) == 4
