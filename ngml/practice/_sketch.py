"""The sketch that the key has for the topic ``svm``: the examples, the boundary and its margins."""

from ngml import plot
from ngml.linalg import Vector
from ngml.practice._problem import Problem
from ngml.practice._topics import BUILT_IN

AXES = r"""\setlength{\unitlength}{7mm}\begin{picture}(8,7.5)(-1.5,-1)\put(0,0){\vector(1,0){6}}
\put(0,0){\vector(0,1){6}}\put(6.1,-.1){$x_1$}\put(-.2,6.1){$x_2$}\put(4.9,-.6){$5$}\put(-.6,4.9){$5$}
\put(7,3){$\bullet$ class 1, $\circ$ class 0}"""


def has_sketch(problem: Problem) -> bool:
    """A teacher's topic may have the same name, but never these very mistakes."""
    return problem.mistakes == BUILT_IN["svm"].mistakes


def as_svg(problem: Problem) -> str:
    return plot.boundary(problem.answer, problem.given["X"], problem.given["y"]).svg


def as_picture(problem: Problem) -> str:
    """In LaTeX, with class 1 as dots and class 0 as rings. The margins are dotted."""
    theta = problem.answer
    parts = []
    for (a, b), y_i in zip(problem.given["X"], problem.given["y"]):
        circle = r"\circle*" if y_i == 1 else r"\circle"
        parts.append(rf"\put({a},{b}){{{circle}{{0.25}}}}")
    normal = theta[1:] / theta[1:].dot(theta[1:])
    along = Vector([-normal[1], normal[0]]) / normal.norm()
    for z in -1, 0, 1:
        line = [(z - theta[0]) * normal + along * (i / 10) for i in range(-90, 91)]
        inside = [point for point in line if -0.5 <= min(point) <= max(point) <= 5.5]
        ends = inside[0], (inside[0] + inside[-1]) / 2, inside[-1]
        curve = r"\qbezier" if z == 0 else r"\qbezier[40]"
        parts.append(curve + "".join("({:.2f},{:.2f})".format(*at) for at in ends))
    return AXES + "".join(parts) + r"\end{picture}"
