"""Models that ngml 0.1.0 pickled look for two names here. They cannot load, and this says why."""

import sys

from ngml.errors import NgmlError

sys.modules["ngml._support.settings"] = sys.modules["ngml._support.adapter"] = sys.modules[__name__]


class Classes:
    def __new__(cls, *_: object) -> "Classes":
        cause = "This model was pickled by another release of ngml."
        raise NgmlError(cause, fit="fit it again", release="open it with that release")


adapted = Classes
