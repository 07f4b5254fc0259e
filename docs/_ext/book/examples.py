"""``.. example::``: a doctest, run at build time, with its figures and working shown below it.

The examples of a page share a namespace, in order, and so do its plain ``>>>`` blocks. One that
calls the tutor is ``unedited``: in the page, it runs on the book's source whatever has been edited.
"""

import doctest
import hashlib
import os
import re
import tempfile
import zlib
from collections import Counter
from contextlib import contextmanager
from html import escape, unescape
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

import ngml
from book.boxes import details
from book.execute import execute
from book.maths import mathml
from book.source import anchor, attributes

logger = logging.getLogger(__name__)
PRINTED = ("text", "right", "wrong", "transcript")  # the kinds of output that a doctest holds


class example(nodes.General, nodes.Element):
    """Holds the doctest, unless it is hidden, and then what it shows."""


class Example(SphinxDirective):
    has_content = True
    option_spec: ClassVar = {"hide-code": directives.flag}

    def run(self):
        self.assert_has_content()
        text = "\n".join(self.content)
        hidden = "hide-code" in self.options
        node = example(doctest=text, hidden=hidden, editable=not hidden)
        self.set_source_info(node)
        return [node]


def run_page(app, doctree):
    if app.env.docname.startswith("api/"):  # pytest runs the docstrings
        return
    for block in list(doctree.findall(nodes.doctest_block)):
        node = example(doctest=block.astext(), hidden=False, editable=False)
        node.source, node.line = block.source, block.line
        block.replace_self(node)
    examples = list(doctree.findall(example))
    if examples:
        depend_on_ngml(app.env)
    namespace = {"__name__": "__main__"}
    with empty_folder():
        for node in examples:
            _fill(node, {"__name__": "__main__"} if node.get("alone") else namespace)
    _identify([node for node in examples if node["editable"]])


def _identify(examples):
    """Kept work is filed under an example's key, which depends on its code and not on its place."""
    seen = Counter()
    for node in examples:
        digest = hashlib.sha256(node["code"].encode()).hexdigest()[:8]
        seen[digest] += 1
        node["key"] = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"
        task = re.search(r"""\bexercise\(\s*["']([\w.]+)""", node["code"])
        is_stub = task and not node["solved"] and not isinstance(node.parent, details)
        node["exercise"] = task[1] if is_stub else ""
        node["unedited"] = bool(task) or node.get("unedited", False)


def depend_on_ngml(env):
    """Have this page built again whenever the package changes."""
    for path in Path(ngml.__file__).parent.rglob("*.py"):
        env.note_dependency(str(path))


@contextmanager
def empty_folder():
    """Examples may write files."""
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


def _fill(node, namespace):
    statements = doctest.DocTestParser().get_examples(node["doctest"])
    if not statements:
        logger.warning("This example has no >>> line.", location=node)
    node["code"] = "".join(statement.source for statement in statements).rstrip()
    errors = [statement.exc_msg for statement in statements if statement.exc_msg]
    node["raises"] = [re.match(r"[\w.]*", error)[0].rpartition(".")[2] for error in errors]
    node["solved"] = False
    if not node["hidden"]:
        node += nodes.literal_block(node["doctest"], node["doctest"], language="pycon")
    for statement in statements:
        outputs = outputs_of(statement.source, namespace)
        if fault := _mismatch(statement, outputs):
            logger.warning("Failed example:\n%s%s", statement.source, fault, location=node)
        for kind, text in outputs:
            node["solved"] |= kind == "right"
            if kind == "warning" and node["hidden"]:
                logger.warning("Hidden example:\n%s%s", statement.source, text, location=node)
            elif kind in ("figure", "working", "warning"):
                node += output_node(kind, text, node)


def outputs_of(code, namespace):
    """Each (kind, text) that the code shows. Text that is printed in pieces comes as one."""
    outputs = []

    def show(kind, text):
        if kind == "text" and outputs and outputs[-1][0] == "text":
            text = outputs.pop()[1] + text
        outputs.append((kind, text))

    execute(code, namespace, show, f"<example {zlib.crc32(code.encode()):x}>")
    return outputs


def _mismatch(statement, outputs):
    """How the outputs differ from what the doctest expects, if they do."""
    printed = "".join(text for kind, text in outputs if kind in PRINTED)
    error = "".join(text.partition("\n")[2] for kind, text in outputs if kind == "error")
    if printed and not printed.endswith("\n"):
        printed += "\n"
    want, got = (statement.exc_msg, error) if statement.exc_msg else (statement.want, printed)
    flags = doctest.ELLIPSIS | sum(flag for flag, on in statement.options.items() if on)
    checker = doctest.OutputChecker()
    if bool(error) == bool(statement.exc_msg) and checker.check_output(want, got, flags):
        return None
    return checker.output_difference(statement, printed + error, flags)


def output_node(kind, text, location=None):
    if kind == "working":
        pieces = r'(?<=<span class="tex">)[^<]*'
        text = re.sub(pieces, lambda tex: mathml(unescape(tex[0]), location, block=False), text)
    elif kind != "figure":
        text = f"<pre>{escape(text)}</pre>"
    content = nodes.raw("", text, format="html")
    return nodes.container("", content, classes=["output", f"output-{kind}"])


def visit_example(self, node):
    """The code goes along without its prompts, for the page's own runner."""
    data = {name: node.get(name) for name in ("code", "key", "exercise")}
    data["raises"] = " ".join(node["raises"])
    data |= {flag: "yes" for flag in ("alone", "unedited") if node.get(flag)}
    classes = "example editable" if node["editable"] else "example"
    self.body.append(f'<div class="{classes}"{attributes(data)}{anchor(node)}>\n')


def depart_example(self, node):
    self.body.append("</div>\n")


def setup(app):
    app.add_node(example, html=(visit_example, depart_example))
    app.add_directive("example", Example)
    app.connect("doctree-read", run_page)
    return {"parallel_read_safe": True, "env_version": 3}
