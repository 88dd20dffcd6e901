"""Each rule's identity through the English editions, and the points at which its meaning changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from judge_core.documents.cr.matching import match_items
from judge_core.documents.cr.meaning import Substitution, alters_meaning, find_harmless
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
        self._harmless: dict[date, set[Substitution]] = {}
        previous: list[Traced] = []
        for text in editions:
            previous = self.editions[text.date] = self._trace(previous, text)

    def meaning_changed(self, before: str, then: date, after: str, now: date) -> bool:
        """Between two wordings of one paragraph, allowing for the renamings of the editions in between."""
        if before == after:
            return False
        if now < then:
            return self.meaning_changed(after, now, before, then)
        harmless = {each for edition, found in self._harmless.items() if then < edition <= now for each in found}
        return alters_meaning(before, after, harmless)

    def _trace(self, previous: Sequence[Traced], text: CrText) -> list[Traced]:
        old = [each.item for each in previous]
        pairs = match_items(old, text.items) if old else {}
        wordings = ((old[then].text, text.items[now].text) for now, then in pairs.items())
        rewordings = [(before, after) for before, after in wordings if before != after]
        harmless = self._harmless[text.date] = find_harmless(rewordings, [item.text for item in old])
        traced = []
        for position, item in enumerate(text.items):
            if position not in pairs:
                traced.append(Traced(next(self._identities), 0, item))
            elif (earlier := previous[pairs[position]]).item == item:
                traced.append(earlier)
            else:
                changed = alters_meaning(earlier.item.text, item.text, harmless)
                traced.append(Traced(earlier.identity, earlier.revision + changed, item))
        return traced
