import random

import pytest

from ngml import DataError, NgmlError, NgmlWarning, data
from ngml.extras import AssociativeMemory, KMeans, NeuralNetwork


@pytest.mark.parametrize("shape", [data.xor, data.circles, data.moons])
def test_the_network_learns_curved_boundaries(shape):
    model = NeuralNetwork(scale=True, max_steps=600).fit(*shape(80, noise=0.1))
    assert model.score(*shape(200, seed=1, noise=0.1)) >= 0.95


def test_the_networks_seed_decides():
    X, y = data.xor(8)
    first, again, other = (NeuralNetwork(seed=s, max_steps=5).fit(X, y).theta_ for s in (0, 0, 1))
    assert first == again != other


def test_the_network_warns_of_large_features():
    with pytest.warns(NgmlWarning, match="scale=True"):
        NeuralNetwork().fit(range(10, 20), [0] * 5 + [1] * 5)


@pytest.mark.parametrize("seed", range(5))
def test_kmeans_finds_separate_clouds(seed):
    X, y = data.blobs(100, seed, classes=5, noise=0.2)
    model = KMeans(5, seed).fit(X)
    assert model.labels_ == model.predict(X) == y


def test_kmeans_by_hand():
    model = KMeans(2).fit([[0, 0], [0, 2], [10, 0], [10, 4]])
    assert (model.centroids_, model.cost_) == ([[0, 1], [10, 2]], 2.5)
    assert KMeans(2).fit([1] * 99 + [2]).cost_ == 0
    with pytest.raises(DataError, match="only 2 different"):
        KMeans(3).fit([1, 1, 2])


def test_the_memory_recalls_any_pattern_that_the_cue_singles_out():
    generator = random.Random(0)
    patterns = [[generator.choice([-1, 1]) for _ in range(40)] for _ in range(50)]
    cues = [pattern[:20] + [None] * 20 for pattern in patterns]
    memory = AssociativeMemory().fit(patterns)
    assert memory.predict(cues) == patterns
    cues[0][0] *= -1
    assert memory.predict(cues)[0][1:] == patterns[0][1:]


def test_the_memory_prefers_what_it_has_seen_most():
    memory = AssociativeMemory().fit([["cough", "flu"], ["cough", "cold"], ["cough", "cold"]])
    assert memory.predict([["cough", None]]) == [["cough", "cold"]]


def test_the_memorys_errors():
    with pytest.raises(DataError, match="complete"):
        AssociativeMemory().fit([[1, None]])
    with pytest.raises(NgmlError, match="not fitted"):
        AssociativeMemory().predict([[1, None]])
    with pytest.raises(NgmlError, match="n = 2"):
        AssociativeMemory().fit([["a", "b"]]).predict(["a", None])
