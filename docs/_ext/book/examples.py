"""``.. example::``: a doctest, run at build time, with its figures and working shown below it.

The examples of a page share a namespace, in order, and so do its plain ``>>>`` blocks.
"""

import doctest
import os
import tempfile
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

import ngml
from book.execute import execute

logger = logging.getLogger(__name__)


class example(nodes.General, nodes.Element):
    """Holds the doctest, unless it is hidden, and then what it shows."""


class Example(SphinxDirective):
    has_content = True
    option_spec: ClassVar = {"hide-code": directives.flag}

    def run(self):
        self.assert_has_content()
        text = "\n".join(self.content)
        node = example(doctest=text, hidden="hide-code" in self.options, editable=True)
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
    with _empty_folder():
        for node in examples:
            _fill(node, namespace)


def depend_on_ngml(env):
    """Have this page built again whenever the package changes."""
    for path in Path(ngml.__file__).parent.rglob("*.py"):
        env.note_dependency(str(path))


@contextmanager
def _empty_folder():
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
    node["raises"] = any(statement.exc_msg for statement in statements)
    if not node["hidden"]:
        node += nodes.literal_block(node["doctest"], node["doctest"], language="pycon")
    for statement in statements:
        outputs = outputs_of(statement.source, namespace)
        if fault := _mismatch(statement, outputs):
            logger.warning("Failed example:\n%s%s", statement.source, fault, location=node)
        for kind, text in outputs:
            if kind == "warning" and node["hidden"]:
                logger.warning("Hidden example:\n%s%s", statement.source, text, location=node)
            elif kind in ("figure", "working", "warning"):
                node += output_node(kind, text)


def outputs_of(code, namespace):
    """Each (kind, text) that the code shows. Text that is printed in pieces comes as one."""
    outputs = []

    def show(kind, text):
        if kind == "text" and outputs and outputs[-1][0] == "text":
            text = outputs.pop()[1] + text
        outputs.append((kind, text))

    execute(code, namespace, show)
    return outputs


def _mismatch(statement, outputs):
    """How the outputs differ from what the doctest expects, if they do."""
    printed = "".join(text for kind, text in outputs if kind == "text")
    error = "".join(text.partition("\n")[2] for kind, text in outputs if kind == "error")
    if printed and not printed.endswith("\n"):
        printed += "\n"
    want, got = (statement.exc_msg, error) if statement.exc_msg else (statement.want, printed)
    flags = doctest.ELLIPSIS | sum(flag for flag, on in statement.options.items() if on)
    checker = doctest.OutputChecker()
    if bool(error) == bool(statement.exc_msg) and checker.check_output(want, got, flags):
        return None
    return checker.output_difference(statement, printed + error, flags)


def output_node(kind, text):
    if kind == "working":
        content = nodes.math_block(text, text, nowrap=False, number=None)
    elif kind == "figure":
        content = nodes.raw("", text, format="html")
    else:
        content = nodes.raw("", f"<pre>{escape(text)}</pre>", format="html")
    return nodes.container("", content, classes=["output", f"output-{kind}"])


def visit_example(self, node):
    """The code goes along without its prompts, for the page's own runner."""
    flags = {"editable": node["editable"] and not node["hidden"], "raises": node["raises"]}
    classes = " ".join(["example", *(name for name, on in flags.items() if on)])
    code = escape(node["code"]).replace("\n", "&#10;")
    self.body.append(f'<div class="{classes}" data-code="{code}">\n')


def depart_example(self, node):
    self.body.append("</div>\n")


def setup(app):
    app.add_node(example, html=(visit_example, depart_example))
    app.add_directive("example", Example)
    app.connect("doctree-read", run_page)
    return {"parallel_read_safe": True}
