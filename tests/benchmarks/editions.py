"""Parsing every CR file, and tracing and pairing the editions."""

import difflib
import time
from collections.abc import Iterator

from judge_core.decoding import decode_text
from judge_core.documents.cr.changes import compare
from judge_core.documents.cr.editions import Editions
from judge_core.documents.cr.parser import parse_cr
from tests.benchmarks.harness import Bench, Measurement, timings_ms


def measure(bench: Bench) -> Iterator[Measurement]:
    files = [path.read_bytes() for path in sorted((bench.corpus / "cr").iterdir())]
    start = time.process_time()
    texts = [decode_text(data) for data in files]
    decoded = time.process_time()
    editions = Editions(map(parse_cr, texts))
    old, new = editions.versions(editions.dates[0]), editions.versions(editions.dates[-1])
    done = time.process_time()
    yield Measurement("Parse, trace and pair every CR", done - start, "s", None, "decoding alone", decoded - start)

    lines = [[f"{version.entry.ref} {version.entry.en}" for version in edition] for edition in (old, new)]
    (ours,) = timings_ms(lambda pair: compare(*pair), [(old, new)])
    (plain,) = timings_ms(lambda pair: list(difflib.unified_diff(*pair)), [lines])
    yield Measurement("Compare the oldest CR with the newest", ours, "ms", None, "difflib by line", plain)
