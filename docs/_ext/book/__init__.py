"""The Sphinx extensions behind the docs.

==================  ==============================================================
``examples.py``     ``.. example::``, a doctest that also shows figures and maths
``source.py``       ``.. source::``, and the pages behind the [source] links
``experiments.py``  ``.. experiment::``, with its ``change`` and its ``outcome``
``practice.py``     ``.. practice::``, a problem with a form for its answer
``stepper.py``      ``.. stepper::``, a call that is recorded at build time
``boxes.py``        ``.. answer::`` and ``.. slip::``
``playground.py``   ``.. playground::``, a program with sliders
``notebooks.py``    each chapter as a notebook, with the prose from ``markdown.py``
``notebook_setup``  what a notebook runs first: ``%%source`` and the like
``maths.py``        TeX to MathML
``api.py``          references by any public name; formulas in docstrings
``working.py``      worked solutions, cut into pieces that wrap
``theme.py``        adds the scripts for phones, keys, links and search
``runtime.py``      bundles the page's runner, whose scripts are in ``_static/run``
``execute.py``      runs an example's code, both at build time and in the browser
``library.py``      imports ngml with edits, both at build time and in the browser
``vetting.py``      reads an edit or refuses it, in the browser and in a notebook
``replay.py``       in the browser, first runs the examples that come before one
``doctests.py``     in the browser, tries an edit on the book's doctests
``problems.py``     draws and checks a practice problem, for its form
``blank.py``        in the browser, the playground's figure while a class is empty
==================  ==============================================================
"""
