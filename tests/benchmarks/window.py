"""The window: its start, opening a rule, and the longest stall of the UI thread.

Each part runs in a process of its own, on a copy of the library, with Qt's offscreen platform unless a display is set.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.harness import Bench, Measurement, p95, timings_ms
from tests.support.cr_files import cr_text

_BARE_WINDOW = (
    "from PySide6.QtWidgets import QApplication, QLabel; import os;"
    "a = QApplication([]); w = QLabel('Judge'); w.resize(1340, 720); w.show(); a.processEvents(); os._exit(0)"
)
SEARCHED_WINDOW = """
import os
from desktop.window.launch import qt_application
application = qt_application()
from desktop.window.application import JudgeApp
app = JudgeApp(application)
app.window.top_bar.search_box.setText("践踏")
from PySide6.QtCore import QEventLoop
while not app.window.side.results.hits:
    application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
os._exit(0)
"""
_STARTS = 5
_RULES = 200
_QUERIES = ("践踏", "trample", "ipg 2.5", "闪电击", "damage", "慢打", "层")
_OTHER_PLACES = ("IPG 2.1", "MTR 4.2", "MTR Appendix B", "card:Urza's Saga", "page:changes", "page:home", "CR 702")


def python_at(home: Path, bench: Bench):
    """A function that runs Python, with its arguments, on that home."""
    # An installed program has its bytecode, so the first start writes some.
    environment = {**os.environ, "MTG_JUDGE_HOME": str(home), "PYTHONPYCACHEPREFIX": str(bench.scratch / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    if sys.platform == "linux" and "DISPLAY" not in environment:
        environment["QT_QPA_PLATFORM"] = "offscreen"

    def run(*arguments):
        command = [sys.executable, *arguments]
        root = Path(__file__).resolve().parents[2]
        return subprocess.run(command, env=environment, cwd=root, check=True, stdout=subprocess.PIPE, timeout=600)

    return run


def measure(bench: Bench) -> Iterator[Measurement]:
    run = python_at(shutil.copytree(bench.home, bench.scratch / "window-home"), bench)
    bare, ours = (
        min(timings_ms(lambda code: run("-c", code), [program] * _STARTS)) / 1000
        for program in (_BARE_WINDOW, SEARCHED_WINDOW)
    )
    yield Measurement("Start to a window that answers a search", ours, "s", 3 * bare, "a bare PySide6 window", bare)
    # An edition that the library lacks, so that the update really builds.
    newer = bench.scratch / "window-update.txt"
    newer.write_text(cr_text(effective=date(2018, 1, 1)), encoding="utf-8")
    used = json.loads(run("-m", __name__, str(newer)).stdout)
    yield Measurement("Open a rule, p95", used["open_p95"], "ms", 50, "repainting the window", used["repaint"])
    yield Measurement("Open a rule, slowest", used["open_max"], "ms", 50, "repainting the window", used["repaint"])
    yield Measurement("Longest UI stall in use", used["in_use"], "ms", 50, "an idle window", used["idle"])
    yield Measurement("Longest UI stall during an update", used["updating"], "ms", 50, "an idle window", used["idle"])


class Driver:
    """A real window, and a fast timer whose gaps are the stalls."""

    def __init__(self):
        from PySide6.QtCore import Qt, QTimer

        from desktop.window.application import JudgeApp
        from desktop.window.launch import qt_application

        self.application = qt_application()
        self.app = JudgeApp(self.application)
        self._beats = []
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        self._timer.start()
        self.settle()

    def settle(self, seconds=0.0):
        from PySide6.QtCore import QEventLoop

        end = time.perf_counter() + seconds
        while not self.app.context.jobs.idle or time.perf_counter() < end:
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.application.processEvents()

    def open(self, ref):
        self.app.context.open(ref)
        self.settle()

    def type(self, query):
        for length in range(len(query) + 1):
            self.app.window.top_bar.search_box.setText(query[:length])
            self.settle()

    def longest_stall(self, *steps):
        self._beats = [time.perf_counter()]
        for step in steps:
            step()
        self.settle(0.02)
        return max(later - earlier for earlier, later in pairwise(self._beats)) * 1000


def _use_the_window(source):
    from desktop.window.library import commands
    from judge_core.documents.refs import Document

    driver = Driver()
    context = driver.app.context
    entries = list(context.library.top_level(Document.CR))
    for entry in entries:
        entries += context.library.children(entry.ref)
    refs = random.Random(0).sample([entry.ref for entry in entries], _RULES)
    del entries
    driver.open(refs[-1])
    opening = timings_ms(driver.open, refs)
    use = [partial(driver.open, ref) for ref in (*refs[:50], *_OTHER_PLACES)]
    use += [partial(driver.type, query) for query in _QUERIES]
    return {
        "open_p95": p95(opening),
        "open_max": max(opening),
        "repaint": p95(timings_ms(lambda _: driver.app.window.repaint(), range(20))),
        "idle": driver.longest_stall(lambda: driver.settle(2)),
        "in_use": driver.longest_stall(*use),
        "updating": driver.longest_stall(lambda: commands.import_path(context, source)),
    }


if __name__ == "__main__":
    print(json.dumps(_use_the_window(Path(sys.argv[1]))))
