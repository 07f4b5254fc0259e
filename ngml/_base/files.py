"""Saving a file so that a failure leaves the earlier one whole."""

import os
import shutil
from pathlib import Path


def save_text(path: str | os.PathLike[str], text: str) -> None:
    """Write a draft beside the file, in UTF-8, and only then put it in the file's place."""
    file, content = Path(path).resolve(), text.encode()
    if os.path.exists(path) and not (file.is_file() and os.access(file, os.W_OK)):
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
