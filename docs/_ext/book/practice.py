"""``.. practice:: TOPIC``: a problem to draw again and again. With no topic, it is on any."""

from sphinx.util.docutils import SphinxDirective

from ngml import practice

TEXT = """\
Do this one by hand. For another, change the seed: :doc:`there is no end to them </teaching>`.

.. example::

   >>> from ngml import practice
{draw}
   >>> problem.question

.. example::

   >>> problem.check(-99)  # your answer here, such as "7/4" or "[1 2; 3 4]"
   That is not right yet...

.. answer:: The worked solution

   .. example::

      >>> problem.solution

To see the solution to any problem that you draw, run ``problem.solution``.
"""
ANY = """\
   >>> seed = 1
   >>> topic = practice.TOPICS[seed % len(practice.TOPICS)]
   >>> problem = practice.problem(topic, seed)"""


class Practice(SphinxDirective):
    optional_arguments = 1

    def run(self):
        if not set(self.arguments) <= set(practice.TOPICS):
            raise self.error(f"There is no topic {self.arguments[0]}.")
        one = f'   >>> problem = practice.problem("{"".join(self.arguments)}", seed=1)'
        return self.parse_text_to_nodes(TEXT.format(draw=one if self.arguments else ANY))


def setup(app):
    app.add_directive("practice", Practice)
    return {"parallel_read_safe": True}
