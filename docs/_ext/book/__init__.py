"""The Sphinx extensions behind the docs.

=================  ==============================================================
``examples.py``    ``.. example::``, a doctest that also shows figures and working
``source.py``      ``.. source::``, and the pages behind the [source] links
``boxes.py``       ``.. answer::`` and ``.. slip::``
``playground.py``  ``.. playground::``, a program with sliders
``maths.py``       TeX to MathML
``api.py``         references by any public name; formulas in docstrings
``runtime.py``     adds the in-page runner, whose scripts are in ``_static/run``
``execute.py``     runs an example's code, both at build time and in the browser
``replay.py``      in the browser, first runs the examples that come before it
=================  ==============================================================
"""
