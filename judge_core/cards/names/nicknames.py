"""What players call cards and combos."""

from collections.abc import Mapping
from functools import cache

import resources
from judge_core.cards.names.keys import name_key


@cache
def bundled_nicknames() -> Mapping[str, tuple[str, ...]]:
    """A nickname's key to the cards that it can mean."""
    nicknames: dict[str, tuple[str, ...]] = {}
    for card, names in resources.read_toml("nicknames.toml")["cards"].items():
        for key in map(name_key, names):
            nicknames[key] = (*nicknames.get(key, ()), card)
    return nicknames


@cache
def bundled_combos() -> Mapping[str, tuple[str, ...]]:
    """A combo's key to all of its cards."""
    combos = resources.read_toml("nicknames.toml")["combos"]
    return {name_key(name): tuple(combo["cards"]) for combo in combos for name in combo["names"]}
