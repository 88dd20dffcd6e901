"""Which Chinese glossary term translates which English one."""

import re
from collections.abc import Hashable, Iterator, Sequence

from judge_core.documents.cr.alignment import Pair, likeness
from judge_core.documents.cr.marks import marks_of
from judge_core.documents.cr.matching import best_pairs, unique_pairs
from judge_core.documents.cr.parser import Item
from judge_core.documents.cr.wording import without_numbers

Scored = tuple[float, int, int]  # The score, and the positions of an English and a Chinese term.
Names = list[tuple[str, str]]  # English, Chinese.

_NEARBY_TERMS = 20
_LEAST_TERM_SCORE = 2.0


class GlossaryAligner:
    """Pairs terms, whose order differs between the languages. It remembers its pairs for the next edition."""

    def __init__(self) -> None:
        self._known: dict[Hashable, str] = {}

    def align(self, english: Sequence[Item], chinese: Sequence[Item], rules: Sequence[Pair]) -> list[Pair]:
        ours = dict(enumerate(item for item in english if item.is_term))
        theirs = dict(enumerate(item for item in chinese if item.is_term))
        pairs = unique_pairs(
            {position: item.ref for position, item in ours.items()},
            {position: self._known.get(_key(item)) for position, item in theirs.items()},
        )
        left = {position: item for position, item in ours.items() if position not in pairs}
        taken = set(pairs.values())
        right = {position: item for position, item in theirs.items() if position not in taken}
        scored = list(_score_terms(left, right, _Usage(rules)))
        names = [(_name(ours[one]), _name(theirs[other])) for one, other in (pairs | best_pairs(scored)).items()]
        pairs |= best_pairs(_rescore(scored, left, right, names))
        self._known |= {_key(theirs[other]): ours[one].ref for one, other in pairs.items()}
        return [(ours[one], theirs[other]) for one, other in pairs.items()]


def _key(term: Item) -> Hashable:
    return term.heading, without_numbers(term.text)


class _Usage:
    """Where the paired rules use a term: a term and its translation are used in the same rules."""

    def __init__(self, rules: Sequence[Pair]) -> None:
        self._texts = [english.text.lower() for english, _ in rules], [chinese.text for _, chinese in rules]
        self._found: dict[str, set[int]] = {}
        self._titles = {(english.title, chinese.title) for english, chinese in rules if english.title}
        self.renumbered = {chinese.ref[3:]: english.ref[3:] for english, chinese in rules}

    def overlap(self, english: Item, chinese: Item) -> float:
        if (english.title, chinese.title) in self._titles:
            return 1
        ours, theirs = self._rules_with(english, 0), self._rules_with(chinese, 1)
        return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 0

    def _rules_with(self, term: Item, side: int) -> set[int]:
        name = _name(term)
        if name not in self._found:
            # Whole English words only, or Equip would take the rules of Equipment.
            whole = re.compile(rf"(?<![a-z]){re.escape(name)}s?(?![a-z])")
            texts = enumerate(self._texts[side])
            self._found[name] = {position for position, text in texts if name in text and whole.search(text)}
        return self._found[name]


def _score_terms(english: dict[int, Item], chinese: dict[int, Item], usage: _Usage) -> Iterator[Scored]:
    """By the rules that they cite, their shape, their place, and where the rules use them."""
    ours = {position: marks_of(item.text).references for position, item in english.items()}
    theirs = {
        position: frozenset(usage.renumbered.get(number, number) for number in marks_of(item.text).references)
        for position, item in chinese.items()
    }
    for one, cited in ours.items():
        for other, also_cited in theirs.items():
            distance = abs(one - other)
            if cited.isdisjoint(also_cited) and distance > _NEARBY_TERMS and (cited or also_cited):
                continue
            score = 1.5 * _overlap(cited, also_cited) + 1.5 * likeness(english[one], chinese[other])
            score += 2 * usage.overlap(english[one], chinese[other])
            score += 0.5 * (distance <= _NEARBY_TERMS) - min(distance, _NEARBY_TERMS) / 100
            if score >= _LEAST_TERM_SCORE:
                yield score, one, other


def _rescore(scored: list[Scored], english: dict[int, Item], chinese: dict[int, Item], names: Names) -> list[Scored]:
    """Also by the other terms that the two definitions use, which alone tells "Goad" from "Goaded"."""
    ours = {one: _terms_in(english[one].text.lower(), names, 0) for one in {each[1] for each in scored}}
    theirs = {other: _terms_in(chinese[other].text, names, 1) for other in {each[2] for each in scored}}
    return [(score + 3 * _overlap(ours[one], theirs[other]), one, other) for score, one, other in scored]


def _terms_in(text: str, names: Names, side: int) -> frozenset[str]:
    return frozenset(pair[0] for pair in names if pair[side] in text)


def _overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 0.5


def _name(term: Item) -> str:
    """Its first form, without "(Obsolete)" or a translator's note."""
    return re.split(r" ?[,(（，/]", term.heading or "")[0].lower()
