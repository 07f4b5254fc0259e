"""Saving a file so that nothing is lost: not by a failure, a link or a misleading name."""

import errno
import os
import shutil
from pathlib import Path

from ngml.errors import NgmlError

AnyPath = str | os.PathLike[str]


def checked_suffix(path: AnyPath, *suffixes: str) -> str:
    """The one of these that the name ends in; or the first, for a name with none.

    A link counts under its target's name as well, since that is the file that would be replaced.
    """
    found = suffixes[0]
    for name in Path(path), Path(path).resolve():
        found = name.suffix.lower() if name.suffix[1:2].isalpha() else found
        if found not in suffixes:
            raise NgmlError(
                f"This is saved as {' or '.join(suffixes)}, but {name.name} ends in {found}.",
                rename=f"save it as {name.stem}{suffixes[0]}",
            )
    return found


def save_text(path: AnyPath, text: str) -> None:
    """Write a draft beside the file, in UTF-8, and only then put it in the file's place."""
    file = Path(path).resolve()
    is_stream = Path(path).absolute().parent.as_posix() in ("/dev", "/dev/fd", "/proc/self/fd")
    if is_stream or (file.exists() and not (file.is_file() and os.access(file, os.W_OK))):
        raise PermissionError(errno.EACCES, "It is not an ordinary file that may be replaced", path)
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
