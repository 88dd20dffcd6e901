"""PySide's Python helpers as bytecode. Left embedded, they would be unzipped and compiled at every start."""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

import shiboken6

_PACKAGE = "shiboken6"
_FOLDER = "files.dir"  # PySide prefers this, where it exists, to what it has embedded.


def compile_into(work: Path) -> list[tuple[str, str]]:
    """Each file, and the folder in the app that it goes to."""
    # SBK_EMBED=0 has PySide write them out beside itself, so a copy of it does that.
    copy = shutil.copytree(Path(shiboken6.__file__).parent, work / _PACKAGE)
    variables = {**os.environ, "SBK_EMBED": "0", "PYTHONPATH": str(work)}
    subprocess.run([sys.executable, "-B", "-c", f"import {_PACKAGE}"], env=variables, check=True)
    compileall.compile_dir(copy / _FOLDER, ddir=_FOLDER, legacy=True, quiet=1)
    return [(str(path), str(path.parent.relative_to(work))) for path in (copy / _FOLDER).rglob("*.pyc")]
