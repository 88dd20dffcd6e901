"""The small words that decide a ruling, found in the English and matched in the Chinese."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import resources

Span = tuple[int, int]

_FARTHEST = 0.45  # Of a paragraph's length: Chinese reorders clauses, but keeps sentences in order.
_SHORT_PARAGRAPH = 300


@dataclass(frozen=True, slots=True)
class Qualifier:
    """One use of a qualifier in a paragraph."""

    phrase: str  # The English, in lower case.
    en: Span
    zh: Span | None
    check: bool  # There is Chinese, and no counterpart was found in it. Advice only: it may well be right.


@cache
def _table() -> tuple[re.Pattern[str], list[re.Pattern[str]]]:
    """One pattern with a group for each English qualifier, and the Chinese patterns in the same order."""
    rows = resources.read_toml("qualifiers.toml")["qualifier"]
    english = "|".join(f"({row['en']})" for row in rows)
    return re.compile(rf"\b(?:{english})\b", re.IGNORECASE), [re.compile(row["zh"]) for row in rows]


def find_qualifiers(en: str, zh: str | None) -> list[Qualifier]:
    """In the order of the English. No piece of the Chinese is the counterpart of two."""
    uses = list(_table()[0].finditer(en))
    counterparts: dict[int, Span] = {}
    for _, use, (start, end) in sorted(_candidates(uses, en, zh)) if zh else ():
        if use not in counterparts and all(end <= other[0] or other[1] <= start for other in counterparts.values()):
            counterparts[use] = (start, end)
    return [
        Qualifier(found[0].lower(), found.span(), counterparts.get(use), bool(zh) and use not in counterparts)
        for use, found in enumerate(uses)
    ]


def _candidates(uses: list[re.Match[str]], en: str, zh: str) -> Iterator[tuple[float, int, Span]]:
    """(cost, use, span in the Chinese). Nearer is cheaper, and a single character is the last resort."""
    for use, english in enumerate(uses):
        for chinese in _table()[1][(english.lastindex or 1) - 1].finditer(zh):
            distance = abs(english.start() / len(en) - chinese.start() / len(zh))
            if distance <= _FARTHEST or len(en) <= _SHORT_PARAGRAPH:
                yield distance + 0.1 * (len(chinese[0]) == 1), use, chinese.span()
