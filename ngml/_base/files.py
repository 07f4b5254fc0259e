"""Saving a file so that nothing is lost: not by a failure, a link or a misleading name."""

import os
import shutil
import sys
from pathlib import Path

from ngml.errors import NgmlError

AnyPath = str | os.PathLike[str]
STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}


def checked_suffix(path: AnyPath, *suffixes: str) -> str:
    """The one of these that the name ends in; or the first, for a name with none.

    A link counts under its target's name as well, since that is the file that would be replaced.
    """
    found = suffixes[0]
    if stream_number(path) is not None:  # What lies behind it is added to, whatever its name.
        return found
    for name in Path(path), Path(path).resolve():
        found = name.suffix.lower() if name.suffix[1:2].isalpha() else found
        if found not in suffixes:
            raise NgmlError(
                f"This is saved as {' or '.join(suffixes)}, but {name.name} ends in {found}.",
                rename=f"save it as {name.stem}{suffixes[0]}",
            )
    return found


def stream_number(path: AnyPath) -> int | None:
    """The file descriptor, if the path names a stream that is open already.

    >>> stream_number("/dev/stdout"), stream_number("/dev/fd/3"), stream_number("figure.svg")
    (1, 3, None)
    """
    name = Path(path)
    if name.parent.as_posix() in ("/dev/fd", "/proc/self/fd") and name.name.isdecimal():
        return int(name.name)
    return STANDARD_STREAMS.get(name.as_posix())


def save_text(path: AnyPath, text: str) -> None:
    """Write the text in UTF-8: in the place of a file, or on to a stream such as /dev/stdout."""
    file, number = Path(path).resolve(), stream_number(path)
    if number is not None:
        _add_to_stream(number, text)
    elif file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
        # A pipe or a device must not be replaced. A folder or a read-only file raises an error.
        Path(path).write_bytes(text.encode())
    else:
        _replace_file(path, text)


def _add_to_stream(number: int, text: str) -> None:
    """Use the open stream. Opened again by name, the file behind ``>> log`` would be emptied."""
    if sys.stdout is not None:
        sys.stdout.flush()  # What was printed earlier comes first.
    with open(number, "wb", closefd=False) as stream:
        stream.write(text.encode())


def _replace_file(path: AnyPath, text: str) -> None:
    """Write a draft beside the file, and only then put it in the file's place."""
    file = Path(path).resolve()
    draft = file.with_name(f".ngml-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(text.encode())
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
