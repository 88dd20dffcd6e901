"""Whether a ruling still holds."""

from collections.abc import Iterable

from judge_core.cards.model import Card, Ruling
from judge_core.library import Library


def assess_rulings(library: Library, card: Card, rulings: Iterable[Ruling]) -> list[Ruling]:
    return list(rulings)
