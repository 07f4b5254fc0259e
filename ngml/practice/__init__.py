"""Problems to do by hand, as many as you like, each with its worked solution.

=================  ==============================================================
``_problem.py``    :class:`Topic` and :class:`Problem`; checking an answer
``_topics.py``     :func:`problem`; ngml's topics: their questions and mistakes
``_draws.py``      their numbers
``_solutions.py``  the worked solutions that ``explain`` does not have
=================  ==============================================================
"""

from ngml.practice._problem import Problem, Topic
from ngml.practice._topics import BUILT_IN as BUILT_IN
from ngml.practice._topics import problem

#: The names of the topics, in the course's order.
TOPICS = tuple(BUILT_IN)

__all__ = ["TOPICS", "Problem", "Topic", "problem"]
