"""``.. practice:: TOPIC``: a problem to draw again and again. With no topic, it is on any.

Each problem of a page has a variable of its own, so that a notebook's cells can run in any order.
"""

from sphinx.util.docutils import SphinxDirective

from book.examples import example
from ngml import practice

FIRST = """\
Do this one by hand. For another, change the seed: :doc:`there is no end to them </practice>`.
To see the solution to any problem that you draw, run ``problem.solution``."""
LATER = "Here is another kind of problem."
TEXT = """\
{lead}

.. example::

   >>> from ngml import practice
{draw}
   >>> {name}.question

.. example::

   >>> {name}.check(-99)  # your answer here, such as "7/4" or "[1 2; 3 4]"
   That is not right yet...

.. answer:: The worked solution

   .. example::

      >>> {name}.solution
"""
ONE = '   >>> {name} = practice.problem("{topic}", seed=1)'
ANY = """\
   >>> seed = 1
   >>> topic = practice.TOPICS[seed % len(practice.TOPICS)]
   >>> {name} = practice.problem(topic, seed)"""


class Practice(SphinxDirective):
    optional_arguments = 1

    def run(self):
        if not set(self.arguments) <= set(practice.TOPICS):
            raise self.error(f"There is no topic {self.arguments[0]}.")
        earlier = self.env.new_serialno("practice")
        name, lead = (f"problem_{earlier + 1}", LATER) if earlier else ("problem", FIRST)
        draw = (ONE if self.arguments else ANY).format(name=name, topic="".join(self.arguments))
        parts = self.parse_text_to_nodes(TEXT.format(lead=lead, draw=draw, name=name))
        for part in parts:
            for node in part.findall(example):
                node["unedited"] = True
        return parts


def setup(app):
    app.add_directive("practice", Practice)
    return {"parallel_read_safe": True}
