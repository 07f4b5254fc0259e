from ngml import LinearSVM
from ngml.plot._boundary import _scorer


def test_where_classes_tie_the_region_is_the_commonest_ones():
    # Each class is symmetric about 0 and a minority, so all three score −1 everywhere.
    X, y = [[-1], [1], [-2], [2], [0], [-3], [3]], list("aabbbcc")
    _, scores = _scorer(LinearSVM().fit(X, y), X, y)
    for x in X:
        a, b, c = scores(tuple(x))
        assert b > max(a, c)
