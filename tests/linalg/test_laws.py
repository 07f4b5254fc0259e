"""The laws of matrix algebra. On exact entries they hold with ==."""

import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ngml import Matrix, SingularMatrixError
from ngml.linalg.eigenvalues import largest_eigenvalue, smallest_eigenpair

sizes = st.integers(1, 4)
entries = st.integers(-5, 5) | st.fractions(-3, 3, max_denominator=4)


def matrices(rows, columns):
    row = st.lists(entries, min_size=columns, max_size=columns)
    return st.lists(row, min_size=rows, max_size=rows).map(Matrix)


@st.composite
def chains(draw, length):
    """Matrices that can be multiplied in a row."""
    shape = [draw(sizes) for _ in range(length + 1)]
    return [draw(matrices(*shape[i : i + 2])) for i in range(length)]


squares = sizes.flatmap(lambda n: matrices(n, n))
any_rank = chains(2).map(lambda pair: pair[0] @ pair[1])


@given(chains(3))
def test_associative(chain):
    A, B, C = chain
    assert (A @ B) @ C == A @ (B @ C)


@given(chains(2))
def test_identity_transpose_and_distribution(chain):
    A, B = chain
    assert Matrix.identity(A.shape[0]) @ A == A == A @ Matrix.identity(A.shape[1])
    assert (A @ B).T == B.T @ A.T
    assert A @ (B + B) == A @ B + A @ B


@given(squares)
def test_inverse(A):
    assume(A.determinant() != 0)
    assert A @ A.inverse() == A.inverse() @ A == Matrix.identity(len(A))
    assert A.determinant() * A.inverse().determinant() == 1
    assert (A * 1.0).inverse().is_close(A.inverse())


@given(any_rank)
def test_penrose_conditions(A):
    P = A.pinv()
    assert A @ P @ A == A
    assert P @ A @ P == P
    assert (A @ P).T == A @ P
    assert (P @ A).T == P @ A


@given(any_rank, st.sampled_from([1e-30, 0.1, 1e30]))
def test_floats_agree_with_fractions_at_any_scale(A, scale):
    assert (A * scale).rank() == A.rank() == A.T.rank()
    assert (A * scale).pinv().is_close(A.pinv() / scale)


def test_random_singular_float_matrices_are_all_recognised():
    generator = random.Random(0)

    def noise(rows, columns):
        return Matrix([[generator.gauss(0, 1) for _ in range(columns)] for _ in range(rows)])

    for n in [2, 3, 5, 8, 13] * 40:
        A = noise(n, n - 1) @ noise(n - 1, n)
        assert A.rank() == n - 1
        assert noise(n, n).rank() == n
        with pytest.raises(SingularMatrixError):
            A.inverse()


@given(squares)
def test_extreme_eigenvalues(A):
    S = (A + A.T) * 1.0
    value, v = smallest_eigenpair(S.tolist())
    assert (S @ v).tolist() == pytest.approx([value * v_i for v_i in v], abs=1e-9)
    for i in range(len(S)):
        assert value - 1e-9 <= S[i, i] <= largest_eigenvalue(S.tolist()) + 1e-9
