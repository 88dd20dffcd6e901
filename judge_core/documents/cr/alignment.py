"""Which Chinese item translates which English one, judged only by what the two languages share."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import log

from judge_core.documents.cr.marks import marks_of
from judge_core.documents.cr.matching import best_pairs, unique_pairs
from judge_core.documents.cr.parser import Item
from judge_core.documents.cr.wording import without_numbers

Pair = tuple[Item, Item]  # English, Chinese.
Families = defaultdict[str | None, list[Item]]

_LEAST_LIKENESS = 0.55
_SAME_NUMBER = 0.03
_ENGLISH_PER_CHINESE = 3.3  # Characters.
_NEARBY_TERMS = 20
_LEAST_TERM_SCORE = 2.0


def likeness(english: Item, chinese: Item) -> float:
    """From 0 to 1: how well the lengths, the paragraphs and the marks agree."""
    ours, theirs = marks_of(english.text).all, marks_of(chinese.text).all
    marks = len(ours & theirs) / len(ours | theirs) if ours or theirs else 0.7
    ratio = (len(english.text) + 30) / (len(chinese.text) * _ENGLISH_PER_CHINESE + 30)
    shape = len(english.paragraphs) == len(chinese.paragraphs) and (english.title is None) == (chinese.title is None)
    return 0.45 * marks + 0.35 * max(0.0, 1 - 1.5 * abs(log(ratio))) + 0.2 * shape


def align_rules(english: Sequence[Item], chinese: Sequence[Item]) -> list[Pair]:
    """For two texts of one date: by number, or by order where siblings are misnumbered but all there."""
    translated = families(chinese)
    pairs: list[Pair] = []
    for parent, family in families(english).items():
        others = translated[parent]
        by_number = {item.ref: item for item in reversed(others)}
        if len(by_number) < len(others) == len(family):
            pairs += zip(family, others, strict=True)
        else:
            pairs += [(item, by_number[item.ref]) for item in family if item.ref in by_number]
    return pairs


def guess_rules(english: Sequence[Item], chinese: Sequence[Item]) -> list[Pair]:
    """For texts of different dates, between which numbers may have moved: by order and likeness."""
    ours, theirs = families(english), families(chinese)
    pairs = _align_in_order(ours[None], theirs[None], ours, theirs)
    for one, other in pairs:  # The list grows as each pair's children are added.
        pairs += _align_in_order(ours[one.ref], theirs[other.ref], ours, theirs)
    return pairs


def _align_in_order(english: list[Item], chinese: list[Item], ours: Families, theirs: Families) -> list[Pair]:
    """The best pairing that keeps both orders, leaving out what has no convincing partner."""
    wholes = [_with_subrules(item, theirs) for item in chinese]
    best: list[tuple[float, tuple[Pair, ...]]] = [(0, ())] * (len(chinese) + 1)
    for one in english:
        whole, row = _with_subrules(one, ours), [best[0]]
        for position, other in enumerate(chinese):
            gain = likeness(whole, wholes[position]) + _SAME_NUMBER * (one.ref == other.ref) - _LEAST_LIKENESS
            choice = max(row[-1], best[position + 1], key=lambda each: each[0])
            if best[position][0] + gain > choice[0]:
                choice = (best[position][0] + gain, (*best[position][1], (one, other)))
            row.append(choice)
        best = row
    return list(best[-1][1])


def _with_subrules(item: Item, children: Families) -> Item:
    """A heading or a keyword's name says too little to be recognised without what stands under it."""
    below = tuple(child.text for child in children.get(item.ref, ())) if item.title else ()
    return Item(item.ref, item.heading, item.paragraphs + below)


def families(items: Sequence[Item]) -> Families:
    """Chapters, sections and rules under the reference of their parent."""
    children = defaultdict(list)
    for item in items:
        if not item.is_term:
            children[item.parent].append(item)
    return children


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
        pairs |= _pair_terms(left, right, _Usage(rules))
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
        name = re.split(r" ?[,(（，]", term.heading or "")[0].lower()
        if name not in self._found:
            # Whole English words only, or Equip would take the rules of Equipment.
            whole = re.compile(rf"(?<![a-z]){re.escape(name)}s?(?![a-z])")
            texts = enumerate(self._texts[side])
            self._found[name] = {position for position, text in texts if name in text and whole.search(text)}
        return self._found[name]


def _pair_terms(english: dict[int, Item], chinese: dict[int, Item], usage: _Usage) -> dict[int, int]:
    ours = {position: marks_of(item.text).references for position, item in english.items()}
    theirs = {
        position: frozenset(usage.renumbered.get(number, number) for number in marks_of(item.text).references)
        for position, item in chinese.items()
    }
    scored = []
    for one, cited in ours.items():
        for other, also_cited in theirs.items():
            distance = abs(one - other)
            if cited.isdisjoint(also_cited) and distance > _NEARBY_TERMS and (cited or also_cited):
                continue
            shared = len(cited & also_cited) / len(cited | also_cited) if cited or also_cited else 0.5
            score = 1.5 * shared + 1.5 * likeness(english[one], chinese[other]) + 0.5 * (distance <= _NEARBY_TERMS)
            score += 2 * usage.overlap(english[one], chinese[other]) - min(distance, _NEARBY_TERMS) / 100
            if score >= _LEAST_TERM_SCORE:
                scored.append((score, one, other))
    return best_pairs(scored)
