"""BM25 over a set of passages, whichever way their postings are stored."""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from index.search.passages import Passage
from index.search.terms import WORD, chinese_terms, english_terms, is_chinese
from judge_core.documents.refs import document_of, parent_ref
from judge_core.i18n import Language

Postings = tuple[Sequence[int], Sequence[float]]  # Passages by number, and how often each holds the term.

_K1 = 1.2
_B = 0.75
_CACHED_TERMS = 2_500
# A term in more of the passages than this adds almost nothing to a score, and most of the work.
_COMMON_SHARE = 0.3
_FEW_PASSAGES = 500


def passage_terms(passage: Passage) -> tuple[list[str], list[str]]:
    return english_terms(passage.folded_en), chinese_terms(passage.folded_zh)


def outline(passages: Sequence[Passage], terms: Sequence[tuple[list[str], list[str]]]) -> dict[str, Any]:
    """What a search needs besides postings and text, worked out ahead and ready for JSON."""
    return {
        "refs": [passage.ref for passage in passages],
        "documents": [document_of(passage.ref) for passage in passages],
        "children": _numbers_by_key(filter(None, [parent_ref(passage.ref)]) for passage in passages),
        "names": _numbers_by_key(passage.names for passage in passages),
        "pinyin": _numbers_by_key(passage.pinyin for passage in passages),
        "en_lengths": [len(english) for english, _ in terms],
        "zh_lengths": [len(chinese) for _, chinese in terms],
        "words": sorted({word for passage in passages for word in WORD.findall(passage.folded_en)}),
    }


def _numbers_by_key(keys_of_each: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, keys in enumerate(keys_of_each):
        for key in keys:
            numbers.setdefault(key, []).append(number)
    return dict(sorted(numbers.items()))


class Candidate(NamedTuple):
    """A passage that has not been read. A search ranks thousands, and shows a few."""

    ref: str
    source: "TextIndex"
    number: int

    def read(self) -> Passage:
        return self.source.passage(self.number)


class TextIndex:
    """Any thread may use it. Passages go by their numbers, and `folded` gives the text of all in one language."""

    def __init__(
        self,
        stored: dict[str, Any],
        postings: Callable[[str], Postings],
        passage: Callable[[int], Passage],
        folded: Callable[[Language], Sequence[str]],
    ) -> None:
        self.refs: list[str] = stored["refs"]
        self.words: list[str] = stored["words"]
        self.documents: list[str] = stored["documents"]
        self.names: dict[str, list[int]] = stored["names"]
        self.pinyin: dict[str, list[int]] = stored["pinyin"]
        self._children: dict[str, list[int]] = stored["children"]
        self._damping = (_damping(stored["en_lengths"]), _damping(stored["zh_lengths"]))
        self._postings = postings
        self.passage = passage
        self.folded = folded
        self.weights = lru_cache(maxsize=_CACHED_TERMS)(self._weights)

    def candidate(self, number: int) -> Candidate:
        return Candidate(self.refs[number], self, number)

    def children(self, ref: str) -> list[Candidate]:
        return [self.candidate(number) for number in self._children.get(ref, ())]

    def words_starting(self, prefix: str) -> list[str]:
        return self.words[bisect_left(self.words, prefix) : bisect_left(self.words, prefix + "\x7f")]

    def score(self, terms: Iterable[str]) -> list[float]:
        """Each passage's score for holding any of the terms."""
        found = [(self.weights(term), count) for term, count in Counter(terms).items()]
        most = max(_FEW_PASSAGES, _COMMON_SHARE * len(self.refs))
        telling = [each for each in found if 0 < len(each[0][0]) <= most]
        scores = [0.0] * len(self.refs)
        for (numbers, weights), count in telling or found:
            emphasis = 2 * count / (count + 1)
            for number, weight in zip(numbers, weights, strict=True):
                scores[number] += weight * emphasis
        return scores

    def containing(self, needle: str) -> dict[int, float]:
        """The score of each passage that holds this very text."""
        chinese = any(map(is_chinese, needle))
        if chinese:
            counts = {number: zh.count(needle) for number, zh in enumerate(self.folded("zh")) if needle in zh}
        else:
            both = enumerate(zip(self.folded("en"), self.folded("zh"), strict=True))
            counts = {number: count for number, (en, zh) in both if (count := en.count(needle) or zh.count(needle))}
        return dict(zip(counts, self._bm25((list(counts), list(counts.values())), chinese), strict=True))

    def _weights(self, term: str) -> Postings:
        postings = self._postings(term)
        return array("I", postings[0]), array("f", self._bm25(postings, is_chinese(term)))

    def _bm25(self, postings: Postings, chinese: bool) -> list[float]:
        holders, damping = len(postings[0]), self._damping[chinese]
        scale = (_K1 + 1) * math.log(1 + (len(self.refs) - holders + 0.5) / (holders + 0.5))
        return [scale * count / (count + damping[number]) for number, count in zip(*postings, strict=True)]


def _damping(lengths: list[int]) -> list[float]:
    """Each language has its own lengths, so that a passage gains nothing by lacking a translation."""
    average = sum(lengths) / max(1, sum(map(bool, lengths))) or 1
    return [_K1 * (1 - _B + _B * length / average) for length in lengths]
