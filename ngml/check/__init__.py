"""A tutor that works offline: write a function yourself, and :func:`exercise` checks it.

One function:

===================  ============================================================
``_tutor.py``        :func:`exercise` and :class:`Verdict`
``_exercises.py``    ngml's own exercises
``mistakes.py``      the classic mistakes
``_hints.py``        other likely causes
``_conventions.py``  which parameter is θ; lists or arrays, with or without ones
``_attempt.py``      one call of your function, and what is wrong with its result
``_values.py``       reading a result, and comparing it with the answer
===================  ============================================================

A course, and its starter:

===================  ============================================================
``course.py``        :class:`Exercise`, and the lists in a teacher's course file
``_homework.py``     what is set, what it is worth, and the starter
``_neighbours.py``   the files that a course file imports
``_stubs.py``        ngml's own stubs
``_examples.py``     a stub's doctests
``_try_example.py``  the function that those call
===================  ============================================================

A whole file, for the command ``ngml check``:

===================  ============================================================
``runner.py``        starting a process for it, and limiting its time
``_child.py``        that process
``_files.py``        reading a script or a notebook
``_submission.py``   running it, and noting the functions that it defines
``_templates.py``    whether a function is still as it was handed out
``_finding.py``      which functions are attempts, and at what
``_marking.py``      the verdict on an attempt, as one exercise
``_kinds.py``        whether it is for linear regression or for logistic
``_report.py``       which verdicts count, and what became of the other functions
===================  ============================================================
"""

from ngml.check._tutor import Verdict, exercise
from ngml.check.course import Exercise

__all__ = ["Exercise", "Verdict", "exercise"]
