"""The settings of models and kernels: their rules, and what scikit-learn needs to tune them."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from ngml._base import inputs
from ngml.errors import NgmlError

Self = TypeVar("Self", bound="Settings")


def _width(value: Any, name: str) -> Any:
    """The Gaussian squares its σ, so that must be well within the range of floats."""
    checked = inputs.positive_float(value, name)
    if not 1e-100 <= checked <= 1e100:
        cause = f"{name} must be between 1e-100 and 1e100, but it is {float(checked):g}."
        raise NgmlError(cause, units="give the data in other units")
    return checked


# A setting has one rule, whichever model or kernel it belongs to.
RULES: dict[str, Callable[[Any, str], Any]] = {
    **dict.fromkeys(["C", "alpha", "gamma", "epsilon"], inputs.positive_float),
    "sigma": _width,
    # A polynomial kernel with a negative constant would break Mercer's condition.
    **dict.fromkeys(["lam", "constant", "tolerance"], partial(inputs.positive_float, or_zero=True)),
    **dict.fromkeys(["degree", "length", "hidden", "k", "starts"], inputs.count),
    **dict.fromkeys(["max_steps", "seed"], partial(inputs.count, least=0)),
}


def checked_settings(owner: Any) -> dict[str, Any]:
    """The settings that are numbers, as plain ones. A default of None means "choose for me"."""
    checked = {}
    for field in fields(owner):
        name, value = field.name, getattr(owner, field.name)
        if name == "method":
            inputs.choice(value, name, *owner._methods)
        elif name == "by":
            inputs.choice(value, name, "std", "range")
        elif name == "scale":
            inputs.choice(value, name, False, True)
        elif name in RULES and field.default is not None:
            checked[name] = RULES[name](value, name)
        elif name in RULES and value is not None and not (name == "alpha" and callable(value)):
            checked[name] = inputs.positive_float(value, name)
    return checked


@dataclass(eq=False)
class Settings:
    """A dataclass whose fields are its settings. What it learns has a name that ends in _."""

    _methods: ClassVar[tuple[str, ...]] = ()  # what its setting ``method`` may be

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name.

        >>> from ngml import LinearSVM
        >>> LinearSVM(C=10).get_params()
        {'C': 10, 'scale': False, 'tolerance': None, 'method': 'auto'}
        """
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self: Self, **settings: Any) -> Self:
        """Change settings, for the next ``fit``. ``kernel__sigma`` reaches into the kernel.

        >>> from ngml import KernelSVM
        >>> KernelSVM().set_params(C=10, kernel__sigma=2)
        KernelSVM(C=10, kernel=Gaussian(sigma=2), scale=False, tolerance=None, method='auto')
        """
        for key in sorted(settings):
            name, _, inner = key.partition("__")
            _must_have(self, name)
            value = settings[key]
            if inner:
                _must_have(getattr(self, name), inner)
                value = replace(getattr(self, name), **{inner: value})
            setattr(self, name, value)
        return self


class Classes(list[Any]):
    """A list of labels. Scorers such as "f1" expect these two habits of a NumPy array from it."""

    def tolist(self) -> list[Any]:
        return list(self)

    def __eq__(self, other: Any) -> Any:
        return super().__eq__(other) if inputs.is_list(other) else [c == other for c in self]


def _must_have(owner: Any, name: str) -> None:
    known = [field.name for field in fields(owner)] if is_dataclass(owner) else []
    if name not in known:
        raise NgmlError(
            f"{type(owner).__name__} has no setting {name!r}. It has: {', '.join(known) or 'none'}."
        )
