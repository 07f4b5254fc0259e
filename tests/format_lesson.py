"""ruff format, at 88 columns, on the files that ngml/__init__.py lists as the lesson."""

import re
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    package = Path(__file__).resolve().parents[1] / "ngml"
    names = re.findall(
        r"^``(\S+\.py)``", (package / "__init__.py").read_text("utf-8"), re.MULTILINE
    )
    command = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length", "88"]
    sys.exit(
        subprocess.run([*command, *sys.argv[1:], *(package / name for name in names)]).returncode
    )
