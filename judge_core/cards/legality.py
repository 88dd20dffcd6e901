"""Formats, by their names in both languages, and whether a card may be played in one."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import resources
from judge_core.cards.model import Card
from judge_core.i18n import Bilingual, Message, msg
from judge_core.text import fold, has_chinese


class Legality(StrEnum):
    LEGAL = "legal"
    BANNED = "banned"
    RESTRICTED = "restricted"
    NOT_LEGAL = "not_legal"
    NO_DATA = "no_data"

    @property
    def label(self) -> Message:
        return {
            Legality.LEGAL: msg("Legal"),
            Legality.BANNED: msg("Banned"),
            Legality.RESTRICTED: msg("Restricted"),
            Legality.NOT_LEGAL: msg("Not legal"),
            Legality.NO_DATA: msg("No data"),
        }[self]


@dataclass(frozen=True, slots=True)
class Format:
    key: str  # As in a card's legalities.
    name: Bilingual
    aliases: tuple[str, ...]
    major: bool  # Played at tournaments, and known to every source.
    deck: str | None  # Which deck rules apply: constructed or commander. None where decks are not checked.
    ref: str | None  # Where its card pool is defined.


@cache
def formats() -> tuple[Format, ...]:
    return tuple(
        Format(
            key,
            Bilingual(each["en"], each["zh"]),
            tuple(dict.fromkeys(map(fold, (key, each["en"], each["zh"], *each.get("aliases", ()))))),
            each.get("major", False),
            each.get("deck"),
            each.get("ref"),
        )
        for key, each in resources.read_toml("formats.toml")["formats"].items()
    )


@cache
def _format_names() -> tuple[re.Pattern[str], dict[str, Format | None]]:
    """A pattern for every name. Phrases that only look like one are in it too, so that they use up their words."""
    named: dict[str, Format | None] = dict.fromkeys(resources.read_toml("formats.toml")["not_formats"])
    named |= {alias: each for each in formats() for alias in each.aliases}
    patterns = (
        re.escape(name) if has_chinese(name) else rf"(?<![a-z]){re.escape(name)}(?![a-z])"
        for name in sorted(named, key=len, reverse=True)
    )
    return re.compile("|".join(patterns)), named


def find_formats(text: str) -> list[Format]:
    """Every format named in a text, in order."""
    pattern, named = _format_names()
    return list(dict.fromkeys(filter(None, (named[name] for name in pattern.findall(fold(text))))))


def find_format(text: str) -> Format | None:
    return next(iter(find_formats(text)), None)


def legality(card: Card, format: Format) -> Legality:
    status = card.legalities.get(format.key)
    return next((each for each in Legality if each == status), Legality.NO_DATA)


def legality_table(card: Card) -> list[tuple[Format, Legality]]:
    """Every major format, then the others that the data covers."""
    return [(each, legality(card, each)) for each in formats() if each.major or each.key in card.legalities]


def fill_not_legal(stated: Mapping[str, str], covered: Collection[str]) -> dict[str, str]:
    """MTGJSON leaves out a format where a card is not legal. With every format left out, nothing is known."""
    if not stated:
        return {}
    implied = {each.key: Legality.NOT_LEGAL.value for each in formats() if each.major or each.key in covered}
    return implied | dict(stated)
