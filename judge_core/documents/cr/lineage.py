"""Each rule's identity through the English editions, and the points at which its meaning changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from judge_core.documents.cr.matching import match_items
from judge_core.documents.cr.meaning import alters_meaning
from judge_core.documents.cr.parser import CrText, Item


@dataclass(frozen=True, slots=True)
class Traced:
    identity: int
    revision: int
    item: Item


class Lineage:
    def __init__(self, editions: Iterable[CrText]) -> None:
        """The editions are English, oldest first."""
        self.editions: dict[date, list[Traced]] = {}
        self._identities = count(1)
        previous: list[Traced] = []
        for text in editions:
            previous = self.editions[text.date] = self._trace(previous, text)

    def meaning_changed(self, before: str, then: date, after: str, now: date) -> bool:
        return alters_meaning(before, after)

    def _trace(self, previous: Sequence[Traced], text: CrText) -> list[Traced]:
        old = [each.item for each in previous]
        pairs = match_items(old, text.items) if old else {}
        traced = []
        for position, item in enumerate(text.items):
            if position not in pairs:
                traced.append(Traced(next(self._identities), 0, item))
            elif (earlier := previous[pairs[position]]).item == item:
                traced.append(earlier)
            else:
                changed = alters_meaning(earlier.item.text, item.text)
                traced.append(Traced(earlier.identity, earlier.revision + changed, item))
        return traced
