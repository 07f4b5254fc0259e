"""``.. experiment::``: predict, change a line, run, and read why.

It holds one ``example``, which stands alone. Each ``change`` in it is a diff, of the function that
it names or else of that example. Its ``outcome`` runs the example with the changes made, and holds
what that must print. With ``:builds-on: TITLE``, it also makes the changes of that earlier one.
"""

import doctest
import json
import re
import textwrap
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from book import library
from book.examples import PRINTED, empty_folder, example, output_node, outputs_of
from book.source import attributes, listing, locate, resolve

logger = logging.getLogger(__name__)


class experiment(nodes.General, nodes.Element):
    pass


class change(nodes.General, nodes.Element):
    pass


class outcome(nodes.General, nodes.Element):
    pass


class Experiment(SphinxDirective):
    has_content = True
    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {"builds-on": directives.unchanged_required}

    def run(self):
        title, messages = self.parse_inline(self.arguments[0])
        node = experiment("", nodes.rubric("", "", *title), *self.parse_content_to_nodes())
        node.next_node(example)["alone"] = True
        node["name"] = nodes.make_id(self.arguments[0])
        earlier = self.env.temp_data.setdefault("experiments", {})
        if title := self.options.get("builds-on"):
            if title not in earlier or "base" in earlier[title]:
                raise self.error(f"No experiment above is called “{title}” and stands on its own.")
            _build_on(node, earlier[title])
        earlier[self.arguments[0]] = node
        self.set_source_info(node)
        return [node, *messages]


def _build_on(node, base):
    """Put the base's changes before the experiment's own, and say so."""
    node["base"] = base["name"]
    words = f"This builds on “{base[0].astext()}”, whose change comes first."
    parts = [nodes.paragraph("", words), *(part.deepcopy() for part in base.findall(change))]
    place = node.index(node.next_node(change))
    node[place:place] = parts


class Change(SphinxDirective):
    has_content = True
    optional_arguments = 1

    def run(self):
        name = resolve(self.arguments[0]).__qualname__ if self.arguments else ""
        place = f"In {name}, in {locate(self.arguments[0])[0].as_posix()}" if name else "Below"
        old, new = ([line[2:] for line in self.content if line[0] == sign] for sign in "-+")
        diff = "\n".join(self.content)
        caption = nodes.container("", nodes.paragraph("", place), classes=["code-block-caption"])
        block = nodes.literal_block(diff, diff, language="diff")
        module = resolve(self.arguments[0]).__module__ if name else ""
        return [change("", caption, block, module=module, function=name, old=old, new=new)]


class Outcome(SphinxDirective):
    has_content = True

    def run(self):
        return [outcome(want="".join(f"{line}\n" for line in self.content))]


def run_experiments(app, doctree):
    for node in doctree.findall(experiment):
        codes = {}  # for each box that is changed, by its key
        boxes = {box["key"]: box for box in [node.next_node(example), *doctree.findall(listing)]}
        try:
            for part in node.findall(change):
                box = next((box for box in boxes.values() if _holds(box, part)), None)
                if box is None:
                    raise ValueError(f"This page does not quote {part['function']}.")
                part["box"] = box["key"]
                codes[box["key"]] = _changed(codes.get(box["key"], box["code"]), part)
        except ValueError as error:
            logger.warning("%s", error, location=node)
            continue
        node["codes"] = dict(codes)
        own = node.next_node(example)
        code = codes.pop(own["key"], own["code"])
        edits = [
            {"module": box["module"], "names": box["defines"], "original": box["code"], "code": new}
            for box, new in zip(map(boxes.get, codes), codes.values())
        ]
        _fill(node.next_node(outcome), code, edits, node)


def _holds(box, part):
    if isinstance(box, example):
        return not part["function"]
    is_inside = (f"{part['function']}.".startswith(f"{name}.") for name in box["defines"])
    return box["module"] == part["module"] and any(is_inside)


def _changed(code, part):
    """The diff takes on the indentation of the lines that it stands for."""
    found = re.search(rf"^( *){re.escape(part['old'][0])}$", code, re.MULTILINE)
    old, new = (
        textwrap.indent("\n".join(part[k]), found[1] if found else "") for k in ("old", "new")
    )
    if code.count(old) != 1:
        raise ValueError(f"These lines must stand once in the code:\n{old}")
    return code.replace(old, new)


def _fill(node, code, edits, location):
    try:
        library.use(edits)
        with empty_folder():
            outputs = outputs_of(code, {"__name__": "__main__"})
    finally:
        library.use([])
    got = "".join(text for kind, text in outputs if kind in (*PRINTED, "warning", "error"))
    if not doctest.OutputChecker().check_output(node["want"], got, doctest.ELLIPSIS):
        logger.warning("The outcome differs. It is:\n%s", got, location=location)
    node.extend(output_node(kind, text, location) for kind, text in outputs)


def visit_experiment(self, node):
    data = {"name": node["name"], "base": node.get("base"), "codes": json.dumps(node.get("codes"))}
    self.body.append(f'<div class="experiment"{attributes(data)}>\n')


def _opens(name):
    return lambda self, _: self.body.append(f'<div class="{name}">\n')


def _close(self, node):
    self.body.append("</div>\n")


def setup(app):
    app.add_node(experiment, html=(visit_experiment, _close))
    app.add_node(change, html=(_opens("change literal-block-wrapper"), _close))
    app.add_node(outcome, html=(_opens("changed-output"), _close))
    for name, directive in [("experiment", Experiment), ("change", Change), ("outcome", Outcome)]:
        app.add_directive(name, directive)
    app.connect("doctree-read", run_experiments, priority=600)  # after the examples
    return {"parallel_read_safe": True}
