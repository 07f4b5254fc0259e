"""A tutor that works offline: write a function yourself, and :func:`exercise` checks it.

===================  ============================================================
``_tutor.py``        :func:`exercise` and :class:`Verdict`
``course.py``        :class:`Exercise`, and reading a teacher's course file
``_exercises.py``    ngml's own exercises
``mistakes.py``      the classic mistakes
``_conventions.py``  which parameter is θ; lists or arrays, with or without ones
``_attempt.py``      one call of your function, and what is wrong with its result
``_values.py``       reading a result, and comparing it with the answer
``runner.py``        marking a whole file, for the command ``ngml check``
``_child.py``        the process that runs it, and finds its attempts
``_files.py``        reading a script or a notebook
===================  ============================================================
"""

from ngml.check._tutor import Verdict, exercise
from ngml.check.course import Exercise

__all__ = ["Exercise", "Verdict", "exercise"]
