"""Handling the notebook's files so that a crash or a damaged file loses nothing."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from index.home import data_home


def notebook_folder() -> Path:
    return data_home() / "notebook"


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that nothing else has, and return that name."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.stem}.damaged-{stamp}-{number}{path.suffix}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
