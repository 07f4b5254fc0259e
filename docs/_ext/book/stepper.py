"""``.. stepper::``: code whose last line is a call of ``explain.trace``, and that call's stepper.

It is recorded at build time, and needs no runtime. The code is shown, and runs on its own: it
shares no names with the page's examples, so a reader can copy it whole.
"""

import ast
import linecache
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import ngml
from ngml.explain import Trace

PACKAGE = Path(ngml.__file__).parent


class Stepper(SphinxDirective):
    has_content = True

    def run(self):
        self.assert_has_content()
        for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]:
            self.env.note_dependency(str(path))
        code = "\n".join(self.content)
        try:
            trace = record(code)
        except Exception as error:
            raise self.error(f"This stepper failed: {error!r}") from error
        element, _, script = trace._repr_html_().removesuffix("</script>").partition("<script>")
        return [
            nodes.literal_block(code, code, language="python", is_stepper=True),
            nodes.raw("", element, format="html", classes=["no-search"], stepper_script=script),
        ]


def record(code):
    """The Trace that the last line gives. A page shows only a run that ends well."""
    *setup, last = ast.parse(code).body
    linecache.cache["<stepper>"] = (len(code), None, code.splitlines(True), "<stepper>")
    names = {"__name__": "__main__"}
    exec(compile(ast.Module(setup, []), "<stepper>", "exec"), names)
    trace = eval(compile(ast.Expression(last.value), "<stepper>", "eval"), names)
    if not isinstance(trace, Trace):
        raise ValueError("The last line must call explain.trace.")
    if trace.error:
        raise trace.error
    if not trace.steps:
        raise ValueError("The call has no steps.")
    return trace


def add_script(app, page, template, context, doctree):
    """All the steppers of a page share one copy."""
    raws = doctree.findall(nodes.raw) if doctree else []
    for script in {raw["stepper_script"] for raw in raws if "stepper_script" in raw}:
        app.add_js_file(None, body=script)


def setup(app):
    app.add_directive("stepper", Stepper)
    app.connect("html-page-context", add_script)
    return {"parallel_read_safe": True}
