"""Problems to do by hand, as many as you like, each with its worked solution.

=================  ==============================================================
``_problem.py``    :func:`problem`, and checking an answer
``_topics.py``     each topic's numbers, question, solution and classic mistakes
=================  ==============================================================
"""

from ngml.practice._problem import Problem, problem
from ngml.practice._topics import TABLE as _TABLE

#: The names of the topics, in the course's order.
TOPICS = tuple(_TABLE)

__all__ = ["TOPICS", "Problem", "problem"]
