"""In the browser: run any example of a page as if those before it had just been run."""

import copy
import json

from book.execute import execute

MOST = {"text": 20_000, "warning": 20, "figure": 20, "working": 20, "error": 100}


class Page:
    def __init__(self):
        self.namespace = {}  # always this one dict, since functions keep it as their globals
        self._forget()

    def _forget(self):
        self.done, self.saved = [], {"__name__": "__main__"}

    def run(self, request, show):
        """The request is JSON: ``code``, ``keepGoing``, and the code of the ``earlier`` ones."""
        request = json.loads(request)
        self._catch_up(request["earlier"])
        execute(request["code"], self.namespace, _limited(show), request["keepGoing"])

    def _catch_up(self, earlier):
        """What the earlier examples left is saved, so that running again costs no second replay."""
        if earlier[: len(self.done)] != self.done:
            self._forget()
        self.namespace.clear()
        self.namespace.update(self.saved)
        for code in earlier[len(self.done) :]:
            execute(code, self.namespace, lambda kind, text: None, keep_going=True)
        self.done, self.saved = earlier, dict(self.namespace)
        self.namespace.update(_copies(self.saved))


def _copies(namespace):
    """Copies of what an example could change in place: containers and models."""
    memo = {}
    for name, value in namespace.items():
        changeable = isinstance(value, list | dict | set) or hasattr(value, "get_params")
        if changeable and not name.startswith("__"):
            try:
                yield name, copy.deepcopy(value, memo)
            except Exception:  # it holds an open file, say, and will have to be shared
                continue


def _limited(show):
    """A loop that prints for ever must not bury the page, and its Stop button."""
    room = dict(MOST)

    def limited(kind, text):
        if room[kind] < 0:
            return
        size = len(text) if kind == "text" else 1
        if kind == "text" or size <= room[kind]:
            show(kind, text[: room[kind]] if kind == "text" else text)
        room[kind] -= size
        if room[kind] < 0:
            show("warning", "There is more output, which is not shown.\n")

    return limited
