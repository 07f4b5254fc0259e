"""``.. playground::``: a program whose first paragraph holds settings that the reader can move.

A number gets a slider, and a list of points can be added to. The form stays hidden until the
runner takes it over, and the figures for the settings as written are drawn at build time.
Links hold the settings by name, so no two programs of a page may share a name. A slider with
``data-to-end`` goes as far as the program's ``last_step``, and its right end stands for its max.
"""

import ast
import json
from html import escape

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from book.examples import depend_on_ngml, output_node, outputs_of

SLIDERS = {  # on a log slider, min and max are powers of ten
    "alpha": ("α", 'min="0.005" max="0.55" step="0.005"'),
    "steps": ("steps", 'min="1" max="100" step="1"'),
    "C": ("C", 'min="-2" max="3" step="0.1" data-log'),
    "sigma": ("σ", 'min="-0.7" max="1" step="0.05" data-log'),
    "smo_steps": ("SMO", 'min="0" max="20000" step="1" data-to-end'),
}
COORDINATE = '<input type="number" name="{}" min="0" max="10" step="0.1" value="5" required>'


class Playground(SphinxDirective):
    has_content = True

    def run(self):
        depend_on_ngml(self.env)
        program = "\n".join(self.content)
        head, _, code = program.partition("\n\n")
        settings = {s.targets[0].id: ast.literal_eval(s.value) for s in ast.parse(head).body}
        namespace = {}
        outputs = outputs_of(program, namespace)
        if faults := [text for kind, text in outputs if kind in ("warning", "error")]:
            raise self.error("".join(faults))
        data = f'data-settings="{escape(json.dumps(settings))}" data-code="{escape(code)}"'
        data += f' data-end="{namespace["last_step"]}"' if "last_step" in namespace else ""
        return [
            _html(f'<div class="playground" {data}><div class="bench">{_form(settings)}'),
            nodes.container("", *(output_node(*output) for output in outputs), classes=["outputs"]),
            _html('<p role="status"></p></div>'),
            nodes.literal_block(head, head, language="text", classes=["settings"]),
            nodes.literal_block(code, code, language="python"),
            _html("</div>"),
        ]


def _html(markup):
    return nodes.raw("", markup, format="html")


def _form(settings):
    groups = [name for name, value in settings.items() if isinstance(value, list)]
    sliders = "".join(_slider(name) for name in settings if name not in groups)
    points = _points(groups) if groups else ""
    buttons = "".join(map(_button, ["Undo", "Clear", "Reset"] if groups else ["Undo", "Reset"]))
    return (
        f'<form hidden autocomplete="off">{sliders}{points}'
        f'<div class="controls">{buttons}</div></form>'
    )


def _button(label):
    return f'<button type="button" name="{label.split()[0].lower()}">{label}</button>'


def _slider(name):
    label, limits = SLIDERS[name]
    return (
        f'<label class="slider"><span>{label}</span>'
        f'<input type="range" name="{name}" {limits}><span aria-hidden="true"></span></label>'
    )


def _points(groups):
    radios = "".join(
        f'<label><input type="radio" name="group" value="{name}"{"" if k else " checked"}> '
        f"class {k}</label>"
        for k, name in enumerate(groups)
    )
    return (
        "<p>Click the figure to add a point, or click a point to remove it.</p>"
        f'<div class="controls" role="radiogroup" aria-label="Class">New points: {radios}</div>'
        f'<div class="controls"><label>x₁ {COORDINATE.format("x1")}</label>'
        f"<label>x₂ {COORDINATE.format('x2')}</label>{_button('Add or remove')}</div>"
    )


def setup(app):
    app.add_directive("playground", Playground)
    return {"parallel_read_safe": True}
