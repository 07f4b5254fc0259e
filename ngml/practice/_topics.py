"""ngml's own topics, in the course's order: each one's question and classic mistakes."""

from math import hypot
from random import randrange

from ngml import explain, logistic, regression, svm
from ngml._base import inputs
from ngml.check import mistakes as wrong
from ngml.check.course import Function
from ngml.kernels import Gaussian
from ngml.linalg import Matrix
from ngml.practice import _draws as draws
from ngml.practice import _solutions as worked
from ngml.practice._problem import Problem, Topic


def _topic(
    name: str,
    question: str,
    solution: Function,
    draw: Function,
    mistakes: wrong.Mistakes,
    plain: Function | None = None,
) -> Topic:
    """Mistakes start from the ``plain`` function, or else from the worked solution."""
    mistakes = wrong.of(plain or (lambda **given: solution(**given).result), mistakes)
    return Topic(name, question, solution, draw, mistakes, formulas=True)


LINE = "Let $h(x) = θ₀ + θ₁·x$, and let the cost $J(θ)$ be half the mean squared error.\n"
SCORE = "An example's score is $z = θ₀ + θ₁·x₁ + θ₂·x₂$, with $θ = {theta}$.\n"
HINGE = (
    "Its loss is $max(0, 1 - z)$ if $y = 1$, and $max(0, 1 + z)$ if $y = 0$. The SVM's cost\n"
    "$J$ is $C$ times the sum of the losses, plus half the sum of the squares of all but $θ₀$.\n"
)
BY_ROWS = "Type it row by row."

_TOPICS = [
    _topic(
        "accuracy",
        "A classifier predicts $1$ if $x ≥ {least}$, and otherwise $0$. Find its accuracy:\n"
        "the share of these examples whose $y$ it gets right. Type that number.",
        worked.accuracy,
        draws.accuracy,
        {"the mistakes are counted": lambda c: 1 - c.right},
    ),
    _topic(
        "cost",
        LINE + "Find $h$ for each example at $θ = {theta}$, and then the cost. Type $J$.",
        explain.cost,
        draws.cost,
        wrong.SQUARED_COST,
        regression.cost,
    ),
    _topic(
        "descent",
        LINE + "From $θ = {theta}$, take one step of gradient descent with the learning rate\n"
        "$α = {alpha}$. Type the new $θ₀$ and $θ₁$.",
        explain.descent,
        draws.descent,
        wrong.STEP,
        wrong.step,
    ),
    _topic(
        "learning_rate",
        LINE
        + "From $θ = {theta}$, take two steps of descent with the learning rate $α = {alpha}$.\n"
        "Is $α$ too large? Type the cost after each step, and then yes or no.",
        worked.learning_rate,
        draws.learning_rate,
        {
            f"{wrong.MEAN} of the gradient": lambda c: c.again(alpha=c.m * c.alpha),
        },
    ),
    _topic(
        "dimensions",
        "The matrix $B$ has the rows and columns ${B}$, and $C$ has ${C}$. For each of the\n"
        "products $AB$, $BA$ and $A·C$, type its rows and columns, or none if it does not exist.\n"
        "Then type the entry of $A$ with the subscripts {i}, {j}, counted from 1.",
        worked.dimensions,
        draws.dimensions,
        {
            "the subscripts are counted from 0": lambda c: c.again(i=c.i + 1, j=c.j + 1),
            "the column is taken first, and not the row": lambda c: c.again(i=c.j, j=c.i),
        },
    ),
    _topic(
        "sums",
        "Find $M = {c}·A + Bᵀ$, where $Bᵀ$ is the transpose of $B$. Then multiply $M$ by the\n"
        "column vector $v = {v}$. Type $M$ row by row, and then $M·v$.",
        worked.sums,
        draws.sums,
        {
            "B is not transposed": lambda c: c.again(B=Matrix(c.B).T),
        },
    ),
    _topic(
        "product",
        f"Find the product $AB$. {BY_ROWS}",
        explain.product,
        draws.product,
        wrong.PRODUCT,
    ),
    _topic(
        "commuting",
        "Find $AB$ and $BA$. Another matrix $C$ has {m} rows and {n} columns.\n"
        "How many rows has the identity $I$ in $I·C = C$? And in $C·I = C$?\n"
        "Type $AB$ and $BA$ row by row, and then those two numbers.",
        worked.commuting,
        draws.commuting,
        {
            "BA is taken to equal AB": lambda c: 2 * c.right[:4] + c.right[8:],
            "the two identities are swapped": lambda c: c.again(m=c.n, n=c.m),
        },
    ),
    _topic(
        "inverse",
        f"Find the inverse $A⁻¹$ by Gauss-Jordan elimination. {BY_ROWS}",
        explain.inverse,
        draws.inverse,
        wrong.INVERSE,
    ),
    _topic(
        "scaling",
        "Scale this feature to a mean of $0$ and a standard deviation of $1$. For the standard\n"
        "deviation, divide by the number of examples. Type the five scaled values.",
        lambda X: worked.exactly(explain.scaling(X)),
        draws.scaling,
        wrong.SCALE,
    ),
    _topic(
        "normal_equation",
        "Use the normal equation to find the line $θ₀ + θ₁·x$ of least squared error.\n"
        "Type $θ₀$ and $θ₁$.",
        explain.normal_equation,
        draws.normal_equation,
        wrong.NORMAL_EQUATION,
        regression.normal_equation,
    ),
    _topic(
        "logistic",
        SCORE
        + "Logistic regression predicts $h = 1/(1 + exp(-z))$. Its cost is the mean log loss.\n"
        "Find the gradient of that cost. Type the derivatives along $θ₀$, $θ₁$ and $θ₂$.",
        lambda **given: worked.exactly(explain.logistic_gradient(**given)),
        draws.logistic_gradient,
        wrong.LOGISTIC_GRADIENT,
        logistic.gradient,
    ),
    _topic(
        "svm_cost",
        SCORE + HINGE + "Find $J$ for $C = {C}$, and type it.",
        explain.svm_cost,
        draws.svm_cost,
        wrong.SVM_COST,
        svm.cost,
    ),
    _topic(
        "margin",
        SCORE
        + "$‖θ‖$ is the length of $(θ₁, θ₂)$. An example's projection $p$ is its signed distance\n"
        "from the boundary $z = 0$, and the margin is the least distance of any example.\n"
        "Type $‖θ‖$, the four $p$, and the margin.",
        worked.margin,
        draws.margin,
        {
            "z is not divided by ‖θ‖": lambda c: [
                c.right[0],
                *(a * c.right[0] for a in c.right[1:]),
            ],
            "θ₀ is counted in ‖θ‖": lambda c: [
                (s := hypot(*c.theta)),
                *(a * c.right[0] / s for a in c.right[1:]),
            ],
        },
    ),
    _topic(
        "soft_margin",
        "Boundary 1 has $θ = {first}$, and 2 has ${second}$. A score is $z = θ₀ + θ₁·x$.\n"
        + HINGE
        + "Type the costs of 1 and 2 at $C = 1/10$, then at $C = 10$, and the winner at each $C$.",
        worked.soft_margin,
        draws.soft_margin,
        {
            "the higher cost is taken to win": lambda c: [
                *c.right[:4],
                3 - c.right[4],
                3 - c.right[5],
            ]
        },
    ),
    _topic(
        "kernels",
        "For $x = {x}$ and $l = {l}$, type the values of five kernels: the linear, $xᵀ·l$;\n"
        "the polynomial, $(xᵀ·l + 1)²$; the intersection, $Σ min(xⱼ, lⱼ)$; and the Gaussian,\n"
        "$exp(-‖x - l‖²/(2σ²))$, with $σ = {sigma}$ and then with twice that. Use a calculator.",
        worked.kernel_values,
        draws.kernels,
        {
            "σ is used in place of σ²": lambda c: [
                *c.right[:3],
                c.right[3] ** c.sigma,
                c.right[4] ** (2 * c.sigma),
            ],
        },
    ),
    _topic(
        "mercer",
        "Could $K$ hold a kernel's values for each pair of two examples? Mercer's condition needs\n"
        "$vᵀ·K·v ≥ 0$ for every vector $v$. Type the determinant of $K$, and then yes or no.",
        worked.mercer,
        draws.mercer,
        {
            "the signs of the entries are taken to decide": lambda c: [
                c.right[0],
                int(c.K[0][1] > 0),
            ]
        },
    ),
    _topic(
        "landmarks",
        "An SVM has the landmarks ${landmarks}$. The features of $x$ are its similarities to\n"
        "them: $f = exp(-‖x - l‖²/(2σ²))$ for a landmark $l$, with $σ = {kernel.sigma}$.\n"
        "The class is $1$ if $θ₀ + θ₁·f₁ + θ₂·f₂ ≥ 0$, and else $0$, where $θ = {theta}$.\n"
        "For $x = {x}$, type $f₁$, $f₂$ and the class. Use a calculator.",
        worked.landmarks,
        draws.landmarks,
        {
            "σ is used in place of σ²": lambda c: c.again(kernel=Gaussian(c.kernel.sigma**0.5)),
            f"{wrong.HALF} of the exponent": lambda c: c.again(
                kernel=Gaussian(c.kernel.sigma / 2**0.5)
            ),
        },
    ),
    _topic(
        "svm",
        "A hard-margin SVM has the shortest $(θ₁, θ₂)$ with which $θ₀ + θ₁·x₁ + θ₂·x₂$ is\n"
        "at least $1$ where $y = 1$, and at most $-1$ where $y = 0$. Begin with a sketch,\n"
        "to see which examples are the support vectors. Type $θ₀$, $θ₁$ and $θ₂$.",
        worked.support_vectors,
        draws.separable,
        {
            **wrong.SWAPPED,
            "the intercept's sign is flipped": lambda c: [-c.right[0], *c.right[1:]],
            "the intercept comes last": lambda c: [*c.right[1:], c.right[0]],
        },
    ),
    _topic(
        "choosing",
        "Four tables have $m$ examples of $n$ features, as $(m, n)$:\n${sizes}$.\n"
        "For each, type the number of the model that the course suggests: 1 for no kernel,\n"
        "2 for a Gaussian kernel, or 3 for more features and then no kernel.",
        worked.choosing,
        draws.choosing,
        {"m and n are swapped": lambda c: c.again(sizes=[pair[::-1] for pair in c.sizes])},
    ),
]
BUILT_IN = {topic.name: topic for topic in _TOPICS}


def problem(topic: str | Topic, seed: int | None = None) -> Problem:
    """Draw a problem on one of the ``TOPICS``, or on a :class:`Topic` of your own.

    One seed gives one problem on every version of Python, and None gives a random one.

    >>> p = problem("inverse", seed=1)
    >>> p  # doctest: +ELLIPSIS
    Find the inverse A⁻¹ by Gauss-Jordan elimination. Type it row by row.
      A = ...
    >>> p.check(p.answer)
    That is right.
    """
    if not isinstance(topic, Topic):
        inputs.choice(topic, "topic", *BUILT_IN)
        topic = BUILT_IN[topic]
    return topic.problem(randrange(10**6) if seed is None else inputs.count(seed, "seed", least=0))
