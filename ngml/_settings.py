"""What scikit-learn's tools need in order to copy, tune and score ngml's objects."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from ngml._inputs import is_list
from ngml.errors import NgmlError

Self = TypeVar("Self", bound="Settings")


@dataclass(eq=False)
class Settings:
    """A dataclass whose fields are its settings. What it learns has a name that ends in _."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name.

        >>> from ngml import LinearSVM
        >>> LinearSVM(C=10).get_params()
        {'C': 10, 'scale': False, 'tolerance': None}
        """
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self: Self, **settings: Any) -> Self:
        """Change settings, for the next ``fit``. ``kernel__sigma`` reaches into the kernel.

        >>> from ngml import KernelSVM
        >>> KernelSVM().set_params(C=10, kernel__sigma=2)
        KernelSVM(C=10, kernel=Gaussian(sigma=2), scale=False, tolerance=None)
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
        return super().__eq__(other) if is_list(other) else [label == other for label in self]


def _must_have(owner: Any, name: str) -> None:
    known = [field.name for field in fields(owner)] if is_dataclass(owner) else []
    if name not in known:
        raise NgmlError(
            f"{type(owner).__name__} has no setting {name!r}. It has: {', '.join(known) or 'none'}."
        )
