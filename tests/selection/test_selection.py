from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngml import DataError, KernelSVM, LinearRegression, LinearSVM, NgmlError, data, selection
from ngml.features import Scaler
from ngml.kernels import Gaussian


@given(st.lists(st.integers(4, 40), min_size=2, max_size=4), st.integers(0, 9))
def test_split_is_a_stratified_partition(sizes, seed):
    y = [label for label, size in enumerate(sizes) for _ in range(size)]
    X_train, X_test, y_train, y_test = selection.split(range(len(y)), y, seed=seed)
    assert sorted(X_train + X_test) == list(range(len(y)))
    assert [y[i] for i in X_train + X_test] == y_train + y_test
    assert len(y_test) == round(len(y) / 4)
    for label, size in enumerate(sizes):
        assert abs(y_test.count(label) - size / 4) <= 1.5


def test_split_follows_its_seed():
    X, y = data.houses()
    assert selection.split(X, y) == selection.split(X, y, seed=0) != selection.split(X, y, seed=1)


def test_a_lone_example_of_a_class_is_kept_for_training():
    for seed in range(10):
        assert "c" in selection.split(range(9), list("aaaabbbbc"), seed=seed)[2]


def test_every_example_is_held_out_once_and_scaling_never_sees_it(monkeypatch):
    seen, fit = [], Scaler.fit
    monkeypatch.setattr(Scaler, "fit", lambda self, X: seen.append(X) or fit(self, X))
    x, y, model = list(range(20)), [0] * 15 + [1] * 5, LinearSVM(scale=True)
    selection.cross_validate(model, x, y)
    selection.search(model, x, y, C=[1, 10])
    assert seen[:5] == seen[5:15:2] == seen[6:15:2]  # Each C scales each fold.
    assert Counter(a for X in seen[:5] for (a,) in X) == dict.fromkeys(x, 4)
    assert [sum(a >= 15 for (a,) in X) for X in seen[:5]] == [4] * 5
    assert not hasattr(model, "theta_")


def test_regression_is_cross_validated_by_r_squared():
    found = selection.cross_validate(LinearRegression(), range(10), range(0, 20, 2))
    assert found.scores == [1] * 5
    curve = selection.learning_curve(LinearRegression(), range(50), range(50))
    assert (curve.sizes, curve.test) == ([4, 10, 20, 30, 40], [1] * 5)


def test_a_larger_c_overfits_and_a_larger_sigma_underfits():
    train, test = data.moons(80, noise=0.4), data.moons(1000, seed=1, noise=0.4)
    fair, tight, loose = (
        KernelSVM(C, Gaussian(sigma)).fit(*train) for C, sigma in [(1, 0.4), (1000, 0.4), (1, 10)]
    )
    assert tight.score(*train) > fair.score(*train) > loose.score(*train)
    assert fair.score(*test) > max(tight.score(*test), loose.score(*test)) + 0.03


def test_search_breaks_ties_towards_the_simplest_model():
    x, y, steps = [1, 2, 3, 7, 8, 9], [0, 0, 0, 1, 1, 1], []
    found = selection.search(
        KernelSVM(), x, y, C=[10, 1], sigma=[1, 2], folds=3, on_step=lambda *s: steps.append(s)
    )
    assert (found.C, found.sigma, set(found.scores.values())) == (1, 2, {1})
    assert found.model.get_params() == KernelSVM(1, Gaussian(2)).get_params()
    assert steps == [(k, 12) for k in range(1, 13)]


def test_search_agrees_with_cross_validation():
    X, y = data.moons(40)
    for (C, sigma), score in selection.search(KernelSVM(), X, y, C=[1, 9], sigma=1).scores.items():
        alone = selection.cross_validate(KernelSVM(C, Gaussian(sigma)), X, y)
        assert score == pytest.approx(alone.mean)


def test_the_three_penguin_species():
    assert selection.cross_validate(KernelSVM(scale=True), *data.penguins()).mean >= 0.97


@pytest.mark.parametrize(
    ("m", "n", "model", "words"),
    [
        (50, 50, LinearSVM, "overfit"),
        (5000, 1001, LinearSVM, "overfit"),
        (10_000, 1000, KernelSVM, "Gaussian"),
        (1_000_000, 1001, LinearSVM, "add features"),
        (10_001, 10, LinearSVM, "add features"),
    ],
)
def test_advise(m, n, model, words):
    advice = selection.advise(m=m, n=n)
    assert type(advice.model) is model
    assert words in advice.reason


def test_metrics():
    assert selection.confusion_matrix([1, 1], [1, 2], classes=[2, 1]) == [[0, 0], [1, 1]]
    assert selection.r_squared([1, 3], [3, 1]) == -3
    assert [selection.r_squared([0.1] * 3, [h] * 3) for h in (0.1, 0.2)] == [1, 0]
    with pytest.raises(DataError, match="all text or all numbers"):
        selection.accuracy([1], ["1"])


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: selection.split([1], [1]), "only 1"),
        (lambda: selection.split([1, 2], [1, 2], test_fraction=1), "below 1"),
        (lambda: selection.split([1, 2, None], [1, 2, 3]), "Row 3"),
        (lambda: selection.cross_validate(LinearSVM(), [1, 2], [0, 1]), "5 folds"),
        (lambda: selection.cross_validate(LinearSVM(), range(5), [0, 0, 0, 0, 1]), "one example"),
        (lambda: selection.cross_validate(LinearSVM, *data.moons(20)), "brackets"),
        (lambda: selection.search(LinearRegression(), *data.moons(20)), "no setting 'C'"),
        (lambda: selection.search(LinearSVM(), *data.moons(20), sigma=[1]), "kernel"),
        (lambda: selection.learning_curve(LinearSVM(), *data.moons(20), sizes=[17]), "16"),
        (lambda: selection.split([1, 2], [1, 2], stratify=[1, 2]), "stratify"),
        (lambda: selection.search(LinearSVM(), [1, 2], [0, 1], validation=[1, 2, 3]), "pair"),
        (lambda: selection.advise(m=0, n=1), "m must"),
    ],
)
def test_bad_input(action, words):
    with pytest.raises(NgmlError, match=words):
        action()
