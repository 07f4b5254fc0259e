import inspect
import textwrap

import pytest


@pytest.fixture
def edit(monkeypatch):
    """Change the source of one function, as a learner would in an editor."""

    def edit(function, old, new):
        source, names = textwrap.dedent(inspect.getsource(function)), {}
        assert source.count(old) == 1
        header = "from __future__ import annotations\n"
        exec(header + source.replace(old, new), function.__globals__, names)
        monkeypatch.setattr(function, "__code__", names[function.__name__].__code__)

    return edit
