"""get_params and set_params, which let scikit-learn's tools copy and tune ngml's objects."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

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


def _must_have(owner: Any, name: str) -> None:
    known = [field.name for field in fields(owner)] if is_dataclass(owner) else []
    if name not in known:
        raise NgmlError(
            f"{type(owner).__name__} has no setting {name!r}. It has: {', '.join(known) or 'none'}."
        )
