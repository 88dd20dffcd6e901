"""Starting the window, and whole runs of the commands."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median

from tests.benchmarks.harness import Bench, Measurement, timings_ms
from tests.benchmarks.program import bare_window, home_copy, seconds_to_search

_STARTS = 15


def measure(bench: Bench) -> Iterator[Measurement]:
    home = home_copy(bench, "start-home")
    # In turn, so that a busy moment falls on all three.
    rounds = [
        (bare_window()[0], seconds_to_search(bench, home, "践踏"), seconds_to_search(bench, home, "trample"))
        for _ in range(_STARTS)
    ]
    bare, chinese, english = map(median, zip(*rounds, strict=True))
    for language, seconds in (("a Chinese", chinese), ("an English", english)):
        yield Measurement(f"Start, to the hits of {language} search", seconds, "s", 3 * bare, "a bare window", bare)
    interpreter = _seconds([sys.executable, "-c", "pass"])
    for name, words, limit in (
        ("rule 702.19b", ["rule", "702.19b"], 0.3),
        ("ask --no-model", ["ask", "--no-model", "死触和践踏怎么一起算？"], None),
    ):
        seconds = _seconds([*bench.command, *words])
        yield Measurement(f"`{name}`, whole process", seconds, "s", limit, "a bare interpreter", interpreter)


def _seconds(command):
    timings = timings_ms(lambda words: subprocess.run(words, capture_output=True, check=True), [command] * _STARTS)
    return median(timings) / 1000
