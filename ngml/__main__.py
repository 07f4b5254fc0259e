"""``python -m ngml`` is the ``ngml`` command, with nothing to install."""

import sys

from ngml.cli import main

if __name__ == "__main__":
    sys.exit(main())
