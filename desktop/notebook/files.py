"""Where the notebook's files are, and where a damaged one goes."""

from datetime import datetime
from itertools import count
from pathlib import Path

from index.home import data_home


def notebook_folder() -> Path:
    return data_home() / "notebook"


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that nothing else has, and return that name."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.stem}.damaged-{stamp}-{number}{path.suffix}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
