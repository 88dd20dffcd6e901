"""Which Chinese item translates which English one, judged only by what the two languages share."""

from collections import defaultdict
from collections.abc import Sequence
from math import log

from judge_core.documents.cr.marks import marks_of
from judge_core.documents.cr.parser import Item

Pair = tuple[Item, Item]  # English, Chinese.
Families = defaultdict[str | None, list[Item]]

_LEAST_LIKENESS = 0.55
_SAME_NUMBER = 0.03
_ENGLISH_PER_CHINESE = 3.3  # Characters.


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
