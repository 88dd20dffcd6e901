"""The words that differ between two wordings of one text."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum

from judge_core.text import HAN

# A rule number, a symbol, a modifier such as +1/+1, a word, or any other single character; then its spacing.
_TOKEN = re.compile(
    rf"(?:\d+\.\d+[a-z]*|\{{[^{{}}\s]*\}}|[+-]\w+/[+-]\w+|[^\W{HAN}]+(?:['’][a-z]+)?|\S)\s*",
)
_PLAIN_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")
_LONG_TEXT = 600  # Tokens. In a longer text, such as a list of types, matching every comma with every other is slow.


class Edit(StrEnum):
    KEPT = "kept"
    REMOVED = "removed"
    ADDED = "added"


@dataclass(frozen=True, slots=True)
class Piece:
    edit: Edit
    text: str


def word_diff(before: str, after: str) -> list[Piece]:
    """Pieces in reading order. The kept and added ones, joined, are exactly `after`."""
    old, new = _tokens(before), _tokens(after)
    matcher = SequenceMatcher(None, _comparable(old), _comparable(new), autojunk=len(new) > _LONG_TEXT)
    pieces = []
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag in ("delete", "replace"):
            pieces.append(Piece(Edit.REMOVED, "".join(old[old_start:old_end])))
        if tag != "delete":
            pieces.append(Piece(Edit.KEPT if tag == "equal" else Edit.ADDED, "".join(new[new_start:new_end])))
    return pieces


def _tokens(text: str) -> list[str]:
    indent = text[: len(text) - len(text.lstrip())]
    return ([indent] if indent else []) + _TOKEN.findall(text.lstrip())


def _comparable(tokens: list[str]) -> list[str]:
    return [token.strip().translate(_PLAIN_QUOTES) for token in tokens]
