"""Sphinx's settings. The directives of the chapters are in ``_ext``."""

import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent
sys.path[:0] = [str(DOCS / "_ext"), str(DOCS.parent)]

from book.source import source_link  # noqa: E402

import ngml  # noqa: E402

project = "ngml"
author = "The ngml authors"
copyright = "the ngml authors"
release = ngml.__version__

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.githubpages",  # .nojekyll, or GitHub Pages would drop _static
    "sphinx.ext.linkcode",
    "sphinx_copybutton",
    "book.api",
    "book.boxes",
    "book.examples",
    "book.experiments",
    "book.maths",
    "book.notebooks",
    "book.playground",
    "book.practice",
    "book.runtime",
    "book.source",
    "book.stepper",
]
exclude_patterns = ["_build", "node_modules", "**/run"]  # book.runtime bundles _static/run
nitpicky = True  # a reference to a name that does not exist is a warning

autodoc_typehints = "none"  # the docstring says what goes in, and the source has the types
autodoc_member_order = "bysource"
toc_object_entries_show_parents = "hide"
maximum_signature_line_length = 88
linkcode_resolve = source_link

html_theme = "furo"
html_title = "ngml"
html_static_path = ["_static"]
html_css_files = ["book.css"]
html_favicon = "_static/icon.svg"
html_copy_source = False
html_math_renderer = "mathml"
html_theme_options = {"top_of_page_buttons": []}
pygments_style = "a11y-light"
pygments_dark_style = "a11y-dark"

copybutton_prompt_text = r">>> ?|\.\.\. |\$ |\(Pdb\) "
copybutton_prompt_is_regexp = True
