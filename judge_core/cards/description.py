"""Reading a description of a card, as a player may give in place of its name (MTR 3.6)."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import resources
from judge_core.cards.numerals import NUMBER, number
from judge_core.text import HAN, fold

_LONGEST = 300
_MOST_WORDS = 12
_QUOTED = re.compile(r'"([^"]+)"|「([^」]+)」')
_SIZE = re.compile(r"(?<![+\-\d])(\d{1,2}|\*)/(\d{1,2}|\*)(?![\d}])")
_VALUE = re.compile(
    rf"(?:\bmv|\bcmc|mana value|\bcosts?|法术力值|费用)\s*[:=为是]?\s*({NUMBER})"
    rf"|({NUMBER})[ -]?(?:mana\b|drop\b|cmc\b|费)"
)
_COST = re.compile(r"(?:\{[0-9wubrgcxsp/]+\})+|(?<![a-z0-9])(?:\d[wubrg]+|([wubrg])\1+)(?![a-z0-9])")
_WORD = re.compile(rf"[{HAN}]+|[a-z0-9+\-/'{{}}]+")


@dataclass(slots=True)
class Description:
    phrases: list[str] = field(default_factory=list)  # Quoted, so required as they are.
    words: list[str] = field(default_factory=list)  # Looked for in names, type lines and texts.
    types: list[str] = field(default_factory=list)  # In English.
    colors: list[str] = field(default_factory=list)  # W, U, B, R, G, or C for colourless.
    mana_value: int | None = None
    mana_cost: list[str] = field(default_factory=list)  # Its symbols.
    size: tuple[str, str] | None = None  # Power and toughness.


@cache
def _vocabulary() -> dict[str, Any]:
    return resources.read_toml("card_descriptions.toml")


def read_description(typed: str) -> Description:
    text = fold(typed[:_LONGEST])
    for spoken, printed in _vocabulary()["wording"].items():
        text = re.sub(rf"(?<![a-z]){re.escape(spoken)}(?![a-z])", f" {printed} ", text)
    description = Description(phrases=["".join(groups) for groups in _QUOTED.findall(text)])
    text = _QUOTED.sub(" ", text)
    if size := _SIZE.search(text):
        description.size = (size[1], size[2])
        text = _SIZE.sub(" ", text, count=1)
    if value := _VALUE.search(text):
        description.mana_value = number(value[1] or value[2])
        text = _VALUE.sub(" ", text, count=1)
    if cost := _COST.search(text):
        description.mana_cost = re.findall(r"(?<=\{)[^}]+" if "{" in cost[0] else ".", cost[0].upper())
        text = _COST.sub(" ", text, count=1)
    _sort_words(text, description)
    return description


def _sort_words(text: str, description: Description) -> None:
    vocabulary = _vocabulary()
    colors, types, filler = vocabulary["colors"], vocabulary["types"], vocabulary["filler"]
    chinese = sorted((word for word in (*colors, *types, *filler, *vocabulary["terms"]) if not word.isascii()), key=len)
    for word in _WORD.findall(re.sub("|".join(reversed(chinese)), r" \g<0> ", text)):
        if word in colors:
            description.colors += colors[word]
        # Only the first type is surely the card's own: "instant that destroys a creature".
        elif word in types and not description.types:
            description.types.append(types[word])
        elif word not in filler and len(description.words) < _MOST_WORDS:
            description.words.append(word.removesuffix("s") if len(word) > 4 else word)
