"""A per-user installer, made by NSIS."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from environment import ROOT, say

from judge_core.version import VERSION

_WRAPPED = re.compile(r"(?<=[^\n])\n(?=[^\n-])")  # The installer's page wraps lines itself.


def prepare(*, app_only: bool) -> None:
    if not app_only:
        _makensis()


def package(app: Path, work: Path, out: Path, label: str) -> list[Path]:
    say("Packing the installer...")
    installer, notice = out / f"mtg-judge-{label}-windows-setup.exe", work / "NOTICE.txt"
    text = _WRAPPED.sub(" ", (ROOT / "resources" / "NOTICE").read_text(encoding="utf-8"))
    # With no byte order mark, NSIS would read the Chinese in the system's code page.
    notice.write_text(text, "utf-8-sig", newline="\r\n")
    values = {"APP": app, "ICON": work / "icon.ico", "NOTICE": notice, "OUT": installer, "VERSION": VERSION}
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8", *(f"-D{name}={value}" for name, value in values.items())]
    if subprocess.call([_makensis(), *options, str(Path(__file__).with_name("installer.nsi"))]) != 0:
        sys.exit("NSIS failed.")
    return [installer]


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("The installer needs NSIS 3. To install it:\n  winget install NSIS.NSIS")
