"""A page that is wrong fails the build."""

import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"

FAULTY = r"""
Faults
======

.. example::

   >>> 6 * 7
   41
   >>> no_such_name
   >>> "raises nothing"
   Traceback (most recent call last):
   ValueError: ...

>>> "a plain block"
'something else'

.. example::
   :hide-code:

   >>> import warnings
   >>> warnings.warn("unseen by the reader")

.. source:: ngml.regression.no_such_function

.. experiment:: A wrong outcome

   .. change::

      - 1 + 1
      + 1 + 2

   .. example::

      >>> 1 + 1
      2

   .. outcome::

      2

.. math:: \nosuchcommand

:func:`ngml.svm.no_such_reference`
"""


def test_each_fault_is_reported(tmp_path):
    (tmp_path / "index.rst").write_text(FAULTY)
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", DOCS, tmp_path, tmp_path / "html"]
    build = subprocess.run(command, capture_output=True, text=True)
    assert build.returncode == 1
    for fault in (
        "6 * 7",
        "NameError",
        "raises nothing",
        "a plain block",
        "unseen by the reader",
        "no source for ngml.regression.no_such_function",
        "The outcome differs",
        "Bad TeX",
        "ngml.svm.no_such_reference",
    ):
        assert fault in build.stderr
