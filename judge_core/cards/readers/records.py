"""What the readers give, in the same shape for every source."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from judge_core.cards.model import Card, ChineseFace, ChineseSource
from judge_core.text import has_chinese


class PublishedRuling(NamedTuple):
    published_at: date
    comment: str
    source: str | None = None


@dataclass(slots=True)
class CardRecord:
    card: Card
    funny: bool = False
    printings: int = 0
    rulings: tuple[PublishedRuling, ...] | None = None
    # Face name to its Chinese names besides those that the card shows: Traditional, former, or of a missing face.
    other_names: dict[str, list[str]] = field(default_factory=dict)


class Translation(NamedTuple):
    """The community's Chinese for one face."""

    oracle_id: str | None
    face: ChineseFace
    former_names: tuple[str, ...]


def text_of(fields: Mapping[str, Any], key: str) -> str | None:
    """A field as text; None where it is missing or empty."""
    value = fields.get(key)
    return None if value is None or value == "" else str(value)


def texts_of(fields: Mapping[str, Any], key: str) -> tuple[str, ...] | None:
    values = fields.get(key)
    return None if values is None else tuple(map(str, values))


def number_of(fields: Mapping[str, Any], *keys: str) -> float | None:
    return next((float(fields[key]) for key in keys if fields.get(key) is not None), None)


def chinese_face(
    source: ChineseSource, name: str | None, type_line: str | None, text: str | None
) -> ChineseFace | None:
    """Sources fill gaps with the English, which must not pass for Chinese."""
    name, type_line, text = (each if each and has_chinese(each) else None for each in (name, type_line, text))
    return ChineseFace(source, name, type_line, text) if name or type_line or text else None
