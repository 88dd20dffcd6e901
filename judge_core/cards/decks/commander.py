"""Which cards can be a deck's commanders (CR 903.3 and 702.124)."""

import re
from collections.abc import Sequence

from judge_core.cards.model import Card, Face

_PARTNER = re.compile(r"^(Partner(?:—[^(\n]+?)?|Friends forever)\s*(?:\(|$)", re.MULTILINE)
_CREATURE_ELSEWHERE = re.compile(r"isn't on the battlefield, it's a [^.]*creature")


def can_command(cards: Sequence[Card]) -> bool:
    """Whether this card, or this pair together, can be the commander."""
    fronts = [card.faces[0] for card in cards]
    if len(fronts) == 2:
        return _pairs_with(*fronts) or _pairs_with(*reversed(fronts))
    return len(fronts) == 1 and _commands_alone(fronts[0])


def chooses_a_color(card: Card) -> bool:
    """CR 903.4b."""
    return "choose a color before the game begins" in card.faces[0].oracle_text


def _commands_alone(face: Face) -> bool:
    if "can be your commander" in face.oracle_text:
        return True
    has_body = "Creature" in face.type_line or "Vehicle" in face.type_line or face.power is not None
    return "Legendary" in face.type_line and (has_body or bool(_CREATURE_ELSEWHERE.search(face.oracle_text)))


def _pairs_with(first: Face, second: Face) -> bool:
    text = first.oracle_text
    if not _commands_alone(first) or "Legendary" not in second.type_line:
        return False
    return (
        bool(set(_PARTNER.findall(text)) & set(_PARTNER.findall(second.oracle_text)))
        or f"Partner with {second.name}" in text
        or ("Choose a Background" in text and "Background" in second.type_line)
        or ("Doctor's companion" in text and second.type_line.endswith("— Time Lord Doctor"))
    )
