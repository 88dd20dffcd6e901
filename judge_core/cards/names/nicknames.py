"""What players call cards and combos."""

from collections.abc import Mapping
from functools import cache

import resources
from judge_core.cards.names.keys import name_key
from judge_core.text import has_chinese


@cache
def bundled_nicknames() -> Mapping[str, tuple[str, ...]]:
    """A nickname's key to the cards that it can mean."""
    return {**_nicknames(chinese=False), **_nicknames(chinese=True)}


def cards_nicknamed(key: str) -> tuple[str, ...]:
    return _nicknames(chinese=has_chinese(key)).get(key, ())


@cache
def _nicknames(*, chinese: bool) -> Mapping[str, tuple[str, ...]]:
    """One script at a time, since the keys of Chinese take far longer to work out."""
    nicknames: dict[str, tuple[str, ...]] = {}
    for card, names in resources.read_toml("nicknames.toml")["cards"].items():
        for key in (name_key(name) for name in names if has_chinese(name) == chinese):
            nicknames[key] = (*nicknames.get(key, ()), card)
    return nicknames


@cache
def bundled_combos() -> Mapping[str, tuple[str, ...]]:
    """A combo's key to all of its cards."""
    combos = resources.read_toml("nicknames.toml")["combos"]
    return {name_key(name): tuple(combo["cards"]) for combo in combos for name in combo["names"]}
