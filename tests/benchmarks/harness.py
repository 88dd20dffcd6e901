"""What every benchmark is given and what it reports."""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Bench:
    corpus: Path
    home: Path  # Holds the library built from the whole corpus; MTG_JUDGE_HOME points at it.
    scratch: Path
    command: list[str]  # Starts `mtg-judge`, from source or frozen.


@dataclass(frozen=True)
class Measurement:
    name: str
    value: float
    unit: str
    limit: float | None  # The target: the value should be no higher.
    baseline_name: str
    baseline: float  # Measured in the same run, in the same unit.


def timings_ms(action, inputs):
    timings = []
    for each in inputs:
        start = time.perf_counter()
        action(each)
        timings.append((time.perf_counter() - start) * 1000)
    return timings


def p95(timings):
    return statistics.quantiles(timings, n=20, method="inclusive")[-1]
