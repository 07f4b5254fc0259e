"""The warnings for columns of X that are, or nearly are, combinations of earlier ones."""

from ngml.errors import NgmlWarning

PENALISE = "set lam above 0"


def singular(columns: list[int]) -> NgmlWarning:
    cause = (
        "XᵀX is singular: <columns> is constant, or depends on earlier columns. Many θ fit "
        "equally well; this is the shortest."
    )
    return NgmlWarning(cause, columns=columns, drop="drop what is redundant", penalise=PENALISE)


def nearly_singular(columns: list[int]) -> NgmlWarning:
    cause = (
        "XᵀX is close to singular: <columns> is nearly dependent on earlier columns, so a tiny "
        "change in the data can move θ far."
    )
    return NgmlWarning(cause, columns=columns, drop="centre or drop columns", penalise=PENALISE)
