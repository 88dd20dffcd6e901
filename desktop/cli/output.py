"""What every command prints and returns."""

import json
import re
import sys
from enum import IntEnum

# Text from a document or a model must not be able to drive the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Exit(IntEnum):
    DONE = 0
    NEGATIVE = 1  # Not found, ambiguous, BLOCK, findings, or a failed validation.
    UNUSABLE = 2  # Bad usage or unusable input.


def print_json(value: object) -> None:
    """One JSON value on one line. Dates are written as YYYY-MM-DD."""
    print(json.dumps(value, ensure_ascii=False, default=str), flush=True)


def print_text(text: str = "") -> None:
    print(_CONTROL.sub("", text))


def print_note(text: str) -> None:
    """Progress, warnings and errors, kept apart from the result."""
    print(_CONTROL.sub("", text), file=sys.stderr, flush=True)
