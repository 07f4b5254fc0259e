"""Saving a file so that nothing is lost: not by a failure, a link or a misleading name."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from ngml.errors import NgmlError

AnyPath = str | os.PathLike[str]


def checked_suffix(path: AnyPath, *suffixes: str) -> str:
    """The one of these that the name ends in; or the first, for a name with none, such as a pipe.

    A link counts under its target's name as well, since that is the file that would be replaced.
    """
    names = [Path(path)] if is_stream(path) else [Path(path).resolve(), Path(path)]
    endings = [name.suffix.lower() if name.suffix[1:2].isalpha() else "" for name in names]
    for name, ending in zip(names, endings):
        if ending and ending not in suffixes:
            raise NgmlError(
                f"This is saved as {' or '.join(suffixes)}, but {name.name} ends in {ending}.",
                rename=f"save it as {name.stem}{suffixes[0]}",
            )
    return next(filter(None, endings), suffixes[0])


def save_text(path: AnyPath, text: str) -> None:
    """Write a draft beside the file, in UTF-8, and only then put it in the file's place."""
    file, content = Path(path).resolve(), text.encode()
    if is_stream(path):
        return _write_to_stream(path, content)
    if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
        Path(path).write_bytes(content)  # A pipe must not be replaced; a locked file will refuse.
        return
    draft = file.with_name(f".ngml-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def is_stream(path: AnyPath) -> bool:
    """Is it a name such as /dev/stdout or /dev/fd/3, for a file that is open already?"""
    return os.path.dirname(os.path.abspath(path)) in ("/dev", "/dev/fd", "/proc/self/fd")


def _write_to_stream(path: AnyPath, content: bytes) -> None:
    """Add to what it holds. Opened anew, the file behind ``> log`` would lose its place."""
    number = {"stdout": "1", "stderr": "2"}.get(Path(path).name, Path(path).name)
    with suppress(AttributeError):
        sys.stdout.flush()
    with open(os.dup(int(number)) if number.isdigit() else path, "ab") as stream:
        stream.write(content)
