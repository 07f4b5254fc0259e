"""Worked solutions and questions as text, LaTeX and HTML.

===============  ===========================================================
``board.py``     ``Explanation``, and the ``Board`` on which one is laid out
``working.py``   the steps that several worked solutions share
``notation.py``  ngml's own short notation for formulas
``document.py``  the steps as a document in LaTeX
``web.py``       the steps as a web page, whose styles are in ``head.html``
``prose.py``     a teacher's text, with LaTeX between dollar signs
``formula.py``   reading LaTeX into a tree
``signs.py``     the commands that it knows
``writers.py``   that tree as plain text, and as LaTeX
``mathml.py``    that tree as MathML
===============  ===========================================================
"""
