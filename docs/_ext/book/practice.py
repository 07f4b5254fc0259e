"""``.. practice:: TOPIC``: a problem to draw again and again. With no topic, it is on any.

A page shows the question and its folded solution, and the runner adds a form for the answer. A
notebook has code in their place. There each problem has a variable of its own, so that the cells
can run in any order.
"""

import json

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from book.boxes import details, summary
from book.examples import depend_on_ngml, example, output_node
from book.problems import respond
from book.source import anchor, attributes
from ngml import practice

FIRST_SEED = 1
FIRST = """\
Do this one by hand. For another, change the seed.
To see the solution to any problem that you draw, run ``problem.solution``."""
LATER = "Here is another kind of problem."
CODE = """\
{lead}

.. example::

   >>> from ngml import practice
{draw}
   >>> {name}.question

.. example::

   >>> {name}.check("")  # your answer here, such as "7/4" or "[1 2; 3 4]"
   I can't read that...
"""
ONE = '   >>> {name} = practice.problem("{topic}", seed={seed})'
ANY = """\
   >>> seed = {seed}
   >>> topic = practice.TOPICS[seed % len(practice.TOPICS)]
   >>> {name} = practice.problem(topic, seed)"""


class practice_form(nodes.container):
    """Holds the question and the solution. A notebook finds nothing in it to show."""


class notebook_only(nodes.container):
    """Holds what a notebook shows, and a page does not."""


class Practice(SphinxDirective):
    optional_arguments = 1

    def run(self):
        topic = self.arguments[0] if self.arguments else ""
        if topic and topic not in practice.TOPICS:
            raise self.error(f"There is no topic {topic}.")
        depend_on_ngml(self.env)
        return [self._form(topic), self._code(topic)]

    def _form(self, topic):
        drawn = respond(topic, FIRST_SEED)
        question = output_node("working", drawn["problem"]["html"], self.get_location())
        solution = output_node("working", drawn["solution"], self.get_location())
        folded = details("", summary("", "The worked solution"), solution)
        key = f"practice-{topic or 'any'}"
        return practice_form("", question, folded, key=key, topic=topic, problem=drawn["problem"])

    def _code(self, topic):
        earlier = self.env.new_serialno("practice")
        name = f"problem_{earlier + 1}" if earlier else "problem"
        draw = ONE if topic else ANY
        draw = draw.format(name=name, topic=topic, seed=FIRST_SEED)
        text = CODE.format(lead=LATER if earlier else FIRST, draw=draw, name=name)
        code = notebook_only("", *self.parse_text_to_nodes(text), classes=["no-search"])
        for node in code.findall(example):
            node["editable"] = False
        return code


def visit_form(self, node):
    data = {"topic": node["topic"], "problem": json.dumps(node["problem"], ensure_ascii=False)}
    self.body.append(f'<div class="practice"{attributes(data)}{anchor(node)}>\n')


def depart_form(self, node):
    self.body.append("</div>\n")


def skip(self, node):
    raise nodes.SkipNode


def setup(app):
    app.add_node(practice_form, html=(visit_form, depart_form))
    app.add_node(notebook_only, html=(skip, None))
    app.add_directive("practice", Practice)
    return {"parallel_read_safe": True}
