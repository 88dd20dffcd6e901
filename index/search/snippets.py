"""The part of a passage that shows why it was found."""

import re
from collections.abc import Iterable

from index.search.passages import Passage
from index.search.results import Snippet

_ENGLISH_WIDTH = 160
_CHINESE_WIDTH = 70
_ELLIPSIS = "…"


class Highlighter:
    def __init__(self, words: Iterable[str], needles: Iterable[str], *, chinese_first: bool) -> None:
        """Words are marked where they stand alone, and needles anywhere."""
        self._words = frozenset(words)
        literals = sorted({*self._words, *needles}, key=len, reverse=True)
        # Boundaries are checked apart from the pattern, since a plain one is searched far faster.
        self._pattern = re.compile("|".join(map(re.escape, literals))) if literals else None
        self._chinese_first = chinese_first

    def snippet(self, passage: Passage) -> Snippet:
        halves = [(passage.en, passage.folded_en, _ENGLISH_WIDTH), (passage.zh, passage.folded_zh, _CHINESE_WIDTH)]
        if passage.names:  # Its first line is its title, which is shown anyway.
            halves = [(_below_title(text), folded[-len(_below_title(text)) :], width) for text, folded, width in halves]
        halves = [half for half in (reversed(halves) if self._chinese_first else halves) if half[0]]
        for text, folded, width in halves:
            if spans := self._first_spans(folded, width):
                return _cut(text, spans, width)
        return _cut(halves[0][0], [], halves[0][2]) if halves else Snippet()

    def _first_spans(self, folded: str, width: int) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        for found in self._pattern.finditer(folded) if self._pattern else ():
            start, end = found.span()
            if spans and start > spans[0][0] + width:
                break
            if found[0] in self._words and (_inside_word(folded, start) or _inside_word(folded, end)):
                continue
            if spans and spans[-1][1] == start:
                start = spans.pop()[0]
            spans.append((start, end))
        return spans


def _below_title(text: str) -> str:
    return text.partition("\n")[2] or text


def _inside_word(text: str, place: int) -> bool:
    pair = text[max(0, place - 1) : place + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def _cut(text: str, spans: list[tuple[int, int]], width: int) -> Snippet:
    first_start, first_end = spans[0] if spans else (0, 0)
    start = max(0, min(first_start - width // 4, len(text) - width))
    while start < first_start and _inside_word(text, start):
        start += 1
    end = min(len(text), max(start + width, first_end))
    while _inside_word(text, end):
        end += 1
    before, after = _ELLIPSIS * (start > 0), _ELLIPSIS * (end < len(text))
    shift = len(before) - start
    shown = before + text[start:end].replace("\n", " ").replace("\t", " ") + after
    return Snippet(shown, tuple((left + shift, min(right, end) + shift) for left, right in spans if left < end))
