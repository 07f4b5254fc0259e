"""A tutor that works offline: write a function yourself, and :func:`exercise` checks it.

===================  ============================================================
``_tutor.py``        :func:`exercise` and :class:`Verdict`
``_exercises.py``    the table of exercises
``_inputs.py``       what each is tried on
``mistakes.py``      the classic mistakes
``_solutions.py``    the worked solutions that ``explain`` does not have
``_parameters.py``   which of your parameters is θ, which is X, and so on
``_conventions.py``  lists or arrays, with or without ones, θ or w and b
``_attempt.py``      one call of your function, and what is wrong with its result
``_values.py``       reading a result, and comparing it with the answer
``runner.py``        marking a whole file, for the command ``ngml check``
``_child.py``        the process that runs it, and finds its attempts
``_files.py``        reading a script or a notebook
===================  ============================================================
"""

from ngml.check._tutor import Verdict, exercise

__all__ = ["Verdict", "exercise"]
