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
from ngml.practice._blanks import Blank
from ngml.practice._problem import Problem, Topic


def _topic(
    name: str,
    question: str,
    blanks: list[Blank],
    solution: Function,
    draw: Function,
    mistakes: wrong.Mistakes,
    plain: Function | None = None,
) -> Topic:
    """Mistakes start from the ``plain`` function, or else from the worked solution."""
    mistakes = wrong.of(plain or (lambda **given: solution(**given).result), mistakes)
    return Topic(name, question, solution, draw, mistakes, formulas=True, blanks=blanks)


def _numbers(name: str, subscripts: str) -> list[Blank]:
    """Such as θ₀ and θ₁, which may also be given together, as θ."""
    return [Blank(name + j, aliases=[name]) for j in subscripts]


def _whole(label: str, *aliases: str) -> Blank:
    return Blank(label, places=None, aliases=aliases)


def _whole_matrix(label: str, rows: int, columns: int) -> Blank:
    return Blank(label, "matrix", (rows, columns), places=None)


def _yes_or_no(label: str, *aliases: str) -> Blank:
    return Blank(label, "choice", choices=("yes", "no"), codes=(1, 0), aliases=aliases)


def _winner(label: str, alias: str) -> Blank:
    return Blank(label, "choice", choices=("1", "2"), codes=(1, 2), aliases=[alias])


LINE = "Let $h(x) = θ₀ + θ₁·x$, and let the cost $J(θ)$ be half the mean squared error. "
SCORE = "An example's score is $z = θ₀ + θ₁·x₁ + θ₂·x₂$, with $θ = {theta}$. "
HINGE = (
    "Its loss is $max(0, 1 - z)$ if $y = 1$, and $max(0, 1 + z)$ if $y = 0$. The SVM's cost "
    "$J$ is $C$ times the sum of the losses, plus half the sum of the squares of all but $θ₀$. "
)
COST = Blank("J", aliases=["J(θ)", "cost"])
MODELS = "no kernel", "Gaussian kernel", "more features"

_TOPICS = [
    _topic(
        "accuracy",
        "A classifier predicts $1$ if $x ≥ {least}$, and otherwise $0$. Find its accuracy: "
        "the share of these examples whose $y$ it gets right.",
        [Blank("accuracy")],
        worked.accuracy,
        draws.accuracy,
        {"the mistakes are counted": lambda c: 1 - c.right},
    ),
    _topic(
        "cost",
        LINE + "Find $h$ for each example at $θ = {theta}$, and then the cost $J$.",
        [COST],
        explain.cost,
        draws.cost,
        wrong.SQUARED_COST,
        regression.cost,
    ),
    _topic(
        "descent",
        LINE + "From $θ = {theta}$, take one step of gradient descent with the learning rate "
        "$α = {alpha}$. Find the new $θ$.",
        _numbers("θ", "₀₁"),
        explain.descent,
        draws.descent,
        wrong.STEP,
        wrong.step,
    ),
    _topic(
        "learning_rate",
        LINE
        + "From $θ = {theta}$, take two steps of descent with the learning rate $α = {alpha}$. "
        "Find the costs $J₁$ and $J₂$ after each step. Is $α$ too large, yes or no?",
        [*_numbers("J", "₁₂"), _yes_or_no("α too large", "too large")],
        worked.learning_rate,
        draws.learning_rate,
        {
            f"{wrong.MEAN} of the gradient": lambda c: c.again(alpha=c.m * c.alpha),
        },
    ),
    _topic(
        "dimensions",
        "The matrix $B$ has the rows and columns ${B}$, and $C$ has ${C}$. For each of the "
        "products $AB$, $BA$ and $AC$, give its size, as rows × columns, "
        "or none if it does not exist. "
        "Then give the entry of $A$ with the subscripts {i}, {j}, counted from 1.",
        [*(Blank(name, "size", may_be_none=True) for name in ("AB", "BA", "AC")), _whole("entry")],
        worked.dimensions,
        draws.dimensions,
        {
            "the subscripts are counted from 0": lambda c: c.again(i=c.i + 1, j=c.j + 1),
            "the column is taken first, and not the row": lambda c: c.again(i=c.j, j=c.i),
        },
    ),
    _topic(
        "sums",
        "Find $M = {c}·A + Bᵀ$, where $Bᵀ$ is the transpose of $B$. Then multiply $M$ by the "
        "column vector $v = {v}$.",
        [_whole_matrix("M", 2, 2), _whole_matrix("M·v", 2, 1)],
        worked.sums,
        draws.sums,
        {
            "B is not transposed": lambda c: c.again(B=Matrix(c.B).T),
        },
    ),
    _topic(
        "product",
        "Find the product $AB$.",
        [_whole_matrix("AB", 2, 2)],
        explain.product,
        draws.product,
        wrong.PRODUCT,
    ),
    _topic(
        "commuting",
        "Find $AB$ and $BA$. Another matrix $C$ has {m} rows and {n} columns. "
        "How many rows has the identity $I$ on the left, in $I·C = C$? "
        "And on the right, in $C·I = C$?",
        [
            _whole_matrix("AB", 2, 2),
            _whole_matrix("BA", 2, 2),
            _whole("rows of left I", "left"),
            _whole("rows of right I", "right"),
        ],
        worked.commuting,
        draws.commuting,
        {
            "BA is taken to equal AB": lambda c: 2 * c.right[:4] + c.right[8:],
            "the two identities are swapped": lambda c: c.again(m=c.n, n=c.m),
        },
    ),
    _topic(
        "inverse",
        "Find the inverse $A⁻¹$ by Gauss-Jordan elimination.",
        [Blank("A⁻¹", "matrix", (3, 3), aliases=["inverse", "inv(A)"])],
        explain.inverse,
        draws.inverse,
        wrong.INVERSE,
    ),
    _topic(
        "scaling",
        "Scale this feature to a mean of $0$ and a standard deviation of $1$. For the standard "
        "deviation, divide by the number of examples.",
        [Blank("scaled x", "matrix", (5, 1), aliases=["scaled", "x"])],
        lambda X: worked.exactly(explain.scaling(X)),
        draws.scaling,
        wrong.SCALE,
    ),
    _topic(
        "normal_equation",
        "Use the normal equation to find the line $θ₀ + θ₁·x$ of least squared error.",
        _numbers("θ", "₀₁"),
        explain.normal_equation,
        draws.normal_equation,
        wrong.NORMAL_EQUATION,
        regression.normal_equation,
    ),
    _topic(
        "logistic",
        SCORE
        + "Logistic regression predicts $h = 1/(1 + exp(-z))$. Its cost is the mean log loss. "
        "Find the gradient of that cost $J$.",
        [Blank(f"∂J/∂θ{j}", aliases=[f"dJ/dθ{j}", f"dθ{j}", "gradient"]) for j in "₀₁₂"],
        lambda **given: worked.exactly(explain.logistic_gradient(**given)),
        draws.logistic_gradient,
        wrong.LOGISTIC_GRADIENT,
        logistic.gradient,
    ),
    _topic(
        "svm_cost",
        SCORE + HINGE + "Find $J$ for $C = {C}$.",
        [COST],
        explain.svm_cost,
        draws.svm_cost,
        wrong.SVM_COST,
        svm.cost,
    ),
    _topic(
        "margin",
        SCORE
        + "$‖θ‖$ is the length of $(θ₁, θ₂)$. An example's projection $p$ is its signed distance "
        "from the boundary $z = 0$, and the margin is the least distance of any example. "
        "Find $‖θ‖$, the $p$ of each example in turn, and the margin.",
        [Blank("‖θ‖", aliases=["|θ|", "norm", "length"]), *_numbers("p", "₁₂₃₄"), Blank("margin")],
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
        "Boundary 1 has $θ = {first}$, and 2 has ${second}$. A score is $z = θ₀ + θ₁·x$. "
        + HINGE
        + "Find their costs $J₁$ and $J₂$ at a small $C = 1/10$, and at a large $C = 10$. "
        "Which boundary wins at each $C$, 1 or 2?",
        [
            *(
                Blank(f"J{k} at {size} C", aliases=[f"J{k} {size}"])
                for size in ("small", "large")
                for k in "₁₂"
            ),
            _winner("winner at small C", "winner small"),
            _winner("winner at large C", "winner large"),
        ],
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
        "For $x = {x}$ and $l = {l}$, find the values of five kernels: the linear, $xᵀ·l$; "
        "the polynomial, $(xᵀ·l + 1)²$; the intersection, $Σ min(xⱼ, lⱼ)$; and the Gaussian, "
        "$exp(-‖x - l‖²/(2σ²))$, with $σ = {sigma}$ and then with twice that. Use a calculator.",
        [
            Blank("linear"),
            Blank("polynomial"),
            Blank("intersection"),
            Blank("Gaussian at σ", aliases=["Gaussian1"]),
            Blank("Gaussian at 2σ", aliases=["Gaussian2"]),
        ],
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
        "Could $K$ hold a kernel's values for each pair of two examples? Mercer's condition needs "
        "$vᵀ·K·v ≥ 0$ for every vector $v$. Find the determinant of $K$. "
        "Can $K$ come from a kernel, yes or no?",
        [_whole("determinant", "det", "det K", "det(K)"), _yes_or_no("kernel")],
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
        "An SVM has the landmarks ${landmarks}$. The features of $x$ are its similarities to "
        "them: $f = exp(-‖x - l‖²/(2σ²))$ for a landmark $l$, with $σ = {kernel.sigma}$. "
        "The class is $1$ if $θ₀ + θ₁·f₁ + θ₂·f₂ ≥ 0$, and else $0$, where $θ = {theta}$. "
        "For $x = {x}$, find its features and its class. Use a calculator.",
        [
            *_numbers("f", "₁₂"),
            Blank("class", "choice", choices=("0", "1"), codes=(0, 1), aliases=["y"]),
        ],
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
        "A hard-margin SVM has the shortest $(θ₁, θ₂)$ with which $θ₀ + θ₁·x₁ + θ₂·x₂$ is "
        "at least $1$ where $y = 1$, and at most $-1$ where $y = 0$. Begin with a sketch, "
        "to see which examples are the support vectors. Then find $θ$.",
        _numbers("θ", "₀₁₂"),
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
        "Four tables have $m$ examples of $n$ features, as $(m, n)$: ${sizes}$. "
        "For each, which model does the course suggest: (1) no kernel, (2) a Gaussian kernel, "
        "or (3) more features, and then no kernel?",
        [Blank(f"table {k}", "choice", choices=MODELS, codes=(1, 2, 3)) for k in range(1, 5)],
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
    Find the inverse A⁻¹ by Gauss-Jordan elimination.
      A = ...
    Give numbers exactly, or rounded to 2 or more decimal places.
    >>> p.check(p.answer)
    That is right.
    """
    if not isinstance(topic, Topic):
        inputs.choice(topic, "topic", *BUILT_IN)
        topic = BUILT_IN[topic]
    return topic.problem(randrange(10**6) if seed is None else inputs.count(seed, "seed", least=0))
