"""In the browser: run any example of a page as if those before it had just been run."""

import copy
import json
import symtable

from book.execute import execute, step_through

MOST = {"text": 20_000, "error": 100}  # characters of text, and outputs of the other kinds
MAX_OF_OTHERS = 20


class Page:
    def __init__(self):
        self.namespace = {}  # always this one dict, since functions keep it as their globals
        self._forget()

    def _forget(self):
        self.done, self.faults, self.saved = [], [], {"__name__": "__main__"}

    def run(self, request, show):
        """Run the last of the request's ``examples``, and return as JSON how that went.

        An example has its ``code``, the book's ``original``, and the errors that are ``expected``.
        If the request says ``stepping``, the last one is shown as a stepper.
        The result has ``finished``; the ``faults`` of the earlier examples, as [place, error]; and
        the ``answer`` to ``ask``, an expression that the request may hold.
        """
        request = json.loads(request)
        *earlier, example = request["examples"]
        self._catch_up(earlier, show)
        show("running", str(len(earlier)))
        finished = self._execute(example, len(earlier), _limited(show), request.get("stepping"))
        answer = eval(request["ask"], self.namespace) if finished and "ask" in request else None
        return json.dumps({"finished": finished, "faults": self.faults, "answer": answer})

    def _execute(self, example, place, show, stepping=False):
        name = f"<example {place + 1}>"
        if stepping:
            return step_through(example["code"], self.namespace, show, name)
        return execute(example["code"], self.namespace, show, name, example.get("expected", ()))

    def _catch_up(self, earlier, show):
        """What the earlier examples left is saved, so that running again costs no second replay."""
        if earlier[: len(self.done)] != self.done:
            self._forget()
        self.namespace.clear()
        self.namespace.update(self.saved)
        for place in range(len(self.done), len(earlier)):
            show("running", str(place))
            self._replay(earlier[place], place)
        self.done, self.saved = earlier, dict(self.namespace)
        self.namespace.update(_copies(self.saved))

    def _replay(self, example, place):
        """One that fails leaves none of its variables, so that older values cannot stand in."""
        last = {}
        if not self._execute(example, place, last.__setitem__):
            self.faults.append([place, last["error"]])
            for name in _variables(example["code"]) + _variables(example["original"]):
                self.namespace.pop(name, None)


def _variables(code):
    try:
        symbols = symtable.symtable(code, "<example>", "exec").get_symbols()
    except (SyntaxError, ValueError):
        return []
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned()]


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
        if room.setdefault(kind, MAX_OF_OTHERS) < 0:
            return
        size = len(text) if kind == "text" else 1
        if kind == "text" or size <= room[kind]:
            show(kind, text[: room[kind]] if kind == "text" else text)
        room[kind] -= size
        if room[kind] < 0:
            show("warning", "There is more output, which is not shown.\n")

    return limited
