"""Where classes have the same score, the picture shows the one with the most examples."""

from xml.etree import ElementTree

import pytest

from ngml import LinearSVM, plot


class Undecided(LinearSVM):
    """Its three classes tie exactly, everywhere. A solver's scores would differ by rounding."""

    def decision_function(self, X):
        return [[-1.0, -1.0, -1.0] for _ in X]


@pytest.mark.parametrize(
    "letters, commonest", [("aaabbcc", "a"), ("aabbbcc", "b"), ("aabbccc", "c")]
)
def test_where_classes_tie_the_region_is_the_commonest_ones(letters, commonest):
    X, y = [[i] for i in range(7)], list(letters)
    model = Undecided().fit(X, y)
    picture = ElementTree.fromstring(plot.boundary(model, X, y).svg)
    regions = picture.findall("{*}path[@fill-rule]")
    drawn = [label for label, region in zip("abc", regions, strict=True) if region.get("d")]
    assert drawn == [commonest]
