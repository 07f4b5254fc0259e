"""The Sphinx extensions behind the docs.

================  ===============================================================
``examples.py``   ``.. example::``, a doctest that also shows figures and working
``execute.py``    runs an example's code, both at build time and in the browser
``source.py``     ``.. source::``, and the pages behind the [source] links
``boxes.py``      ``.. answer::`` and ``.. slip::``
``maths.py``      TeX to MathML
``api.py``        references by any public name
================  ===============================================================
"""
