"""Writing files so that a crash leaves the old one or the whole new one."""

import errno
import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge_core.errors import JudgeError
from judge_core.i18n import msg

_RENAME_ATTEMPTS = 20
_DISK_FULL = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    with replacing(path) as draft, open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A name to write to, which takes the place of `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        yield draft
        flush_to_disk(draft)
        rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def rename(old: Path, new: Path) -> None:
    """Windows refuses for as long as a reader or a virus scanner has either open, which is rarely long."""
    for _ in range(_RENAME_ATTEMPTS if os.name == "nt" else 0):
        try:
            return os.replace(old, new)
        except PermissionError:
            time.sleep(0.1)
    return os.replace(old, new)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Turn the system's refusal into a message that names the cause."""
    try:
        yield
    except OSError as error:
        if error.errno in _DISK_FULL:
            message = msg("The disk is full, so nothing was changed. Free some space for {path}.", path=place)
        else:
            message = msg("Could not write to {path}: {reason}", path=place, reason=error.strerror or error)
        raise JudgeError(message) from error
