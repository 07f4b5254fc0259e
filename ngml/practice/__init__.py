"""Problems to do by hand, as many as you like, each with its worked solution.

=================  ==============================================================
``_problem.py``    :class:`Topic` and :class:`Problem`
``_blanks.py``     :class:`Blank`, which describes one part of an answer
``_key.py``        an answer as a key writes it, and as a question asks for it
``_sharing.py``    which piece of a student's answer belongs to which part
``_entries.py``    reading one part: a number, a matrix, a size or a choice
``_marking.py``    :class:`Feedback`: comparing the parts with the right ones
``_topics.py``     :func:`problem`; ngml's topics: their questions and mistakes
``_draws.py``      their numbers
``_solutions.py``  the worked solutions that ``explain`` does not have
=================  ==============================================================
"""

from ngml.practice._blanks import Blank
from ngml.practice._marking import Fault, Feedback
from ngml.practice._problem import Problem, Topic
from ngml.practice._topics import BUILT_IN as BUILT_IN
from ngml.practice._topics import problem

#: The names of the topics, in the course's order.
TOPICS = tuple(BUILT_IN)

__all__ = ["TOPICS", "Blank", "Fault", "Feedback", "Problem", "Topic", "problem"]
