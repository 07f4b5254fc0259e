import math

import pytest

from ngml import (
    ConvergenceWarning,
    DataError,
    LogisticRegression,
    NgmlWarning,
    data,
    features,
    logistic,
)

SEPARABLE = [1, 2, 3, 4], [0, 0, 1, 1]
METHODS = pytest.mark.parametrize("method", ["newton", "descent"])


def test_stable_at_any_score():
    assert (logistic.sigmoid(-800), logistic.sigmoid(800)) == (0.0, 1.0)
    assert [logistic.cost([0, 1], [z], [0]) for z in (40, 800)] == [40.0, 800.0]
    assert logistic.cost([0, 1], [40], [1]) == pytest.approx(math.exp(-40), abs=0)


@METHODS
def test_separable_data_ends_and_warns(method):
    with pytest.warns(ConvergenceWarning, match="is separable"):
        model = LogisticRegression(method, max_steps=500).fit(*SEPARABLE)
    assert model.score(*SEPARABLE) == 1


def test_partly_separable_data_warns():
    with pytest.warns(ConvergenceWarning, match="partly separable"):
        model = LogisticRegression().fit([1, 2, 2, 3], [0, 0, 1, 1])
    assert model.cost_ == pytest.approx(math.log(2) / 2)


@pytest.mark.parametrize(("method", "close"), [("newton", 1e-10), ("descent", 1e-7)])
def test_regularised_optimum(method, close):
    model = LogisticRegression(method, lam=1).fit(*SEPARABLE)
    assert model.theta_.tolist() == pytest.approx([-2.3957148746, 0.9582859498], abs=close)


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e9)])
def test_probabilities_match_frequencies_in_any_units(unit, offset):
    x = [offset + unit * a for a in (0, 0, 0, 0, 1, 1, 1, 1, 1)]
    model = LogisticRegression().fit(x, [0, 0, 0, 1, 0, 1, 1, 1, 1])
    assert model.predict_proba([x[0], x[-1]])[:, 1].tolist() == pytest.approx([1 / 4, 4 / 5])


def test_a_dependent_column_gives_the_shortest_theta():
    X = [[a, 2 * a] for a in (0, 0, 0, 0, 1, 1, 1, 1, 1)]
    with pytest.warns(NgmlWarning, match="column 2 of X"):
        model = LogisticRegression().fit(X, [0, 0, 0, 1, 0, 1, 1, 1, 1])
    assert model.theta_.is_close([-math.log(3), math.log(12) / 5, 2 * math.log(12) / 5])


def test_nearly_dependent_columns_warn():
    X = features.polynomial_features(range(2000, 2024), 4)
    with pytest.warns(NgmlWarning) as caught:
        LogisticRegression(scale=True).fit(X, [0, 0, 1, 1, 0, 1] * 4)
    assert any("singular" in str(warning.message) for warning in caught)


def test_no_false_warnings():
    x, y = [1, 2, 3, 4, 5, 6, 100], [0, 0, 1, 0, 1, 1, 1]
    assert LogisticRegression(tolerance=0.01).fit(x, y).theta_.is_close([-4.249, 1.214], 0.01)
    assert LogisticRegression(tolerance=0, max_steps=3).fit(x, y).cost_ < math.log(2)


@METHODS
def test_stopping_short_warns(method):
    with pytest.warns(ConvergenceWarning, match="not converged"):
        LogisticRegression(method, max_steps=1, lam=1).fit(*SEPARABLE)


def test_probabilities_of_three_classes_add_up_even_far_away():
    model = LogisticRegression(lam=1).fit(*data.blobs(60, classes=3))
    X = [[0, 0], [2, 2], [1e6, -1e6]]
    for row, label in zip(model.predict_proba(X), model.predict(X)):
        assert sum(row) == pytest.approx(1)
        assert row[label] == max(row)


def test_the_functions_need_two_valued_labels():
    assert logistic.cost([1, 1], [1, 2], [-1, 1]) == logistic.cost([1, 1], [1, 2], [False, True])
    with pytest.raises(DataError, match="0 and 1"):
        logistic.cost([0, 0], [1, 2], [1, 2])


def test_a_score_too_small_to_show_in_the_probability_still_decides():
    x = [-1e-9, 1e-9]
    assert LogisticRegression(lam=1).fit(x, [0, 1]).predict(x) == [0, 1]


@pytest.mark.parametrize("settings", [{}, {"scale": True}])
def test_newtons_method_uses_what_is_new_in_a_nearly_dependent_column(settings):
    """Things that start at the same times last 0 or 1 s. The odds are 1:3, and then 3:1."""
    starts = [1.7e9 + 750_000 * i for i in range(5)]
    outcomes = [(0, 0), (0, 0), (0, 0), (0, 1), (1, 0), (1, 1), (1, 1), (1, 1)]
    X = [[s, s + t / 4] for s in starts for t, _ in outcomes]
    with pytest.warns(NgmlWarning, match="column 2 of X is nearly dependent") as caught:
        model = LogisticRegression(**settings).fit(X, [y for _, y in outcomes] * 5)
    assert len(caught) == 1
    assert model.predict_proba([X[0], X[-1]])[:, 1].is_close([1 / 4, 3 / 4], 1e-4)
