"""Cutting text into the terms that are indexed: English stems, game symbols and pairs of Chinese characters."""

import re
from functools import lru_cache

from judge_core.text import HAN_RUN, fold

# `{t}`, `+1/+1`, `702.19b` and `can't` are each one word.
WORD = re.compile(r"\{[a-z0-9/]{1,5}\}|[+-]?[0-9x*]+/[+-]?[0-9x*]+|[0-9]+\.[0-9]+[a-z]*|[a-z0-9]+(?:'[a-z]+)?")
_FIRST_HAN = "\u3400"


class _FoldedCharacters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = " " if character.isspace() else fold(character)
        self[code] = folded if len(folded) == 1 else character
        return self[code]


_FOLDED = _FoldedCharacters()


def fold_aligned(text: str) -> str:
    """Fold one character at a time, so that a place in the result is the same place in the text."""
    return text.translate(_FOLDED)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    word = word.removesuffix("'s")
    if not (word.isascii() and word.isalpha()):
        return word
    from whoosh.lang.porter import stem as porter_stem

    return str(porter_stem(word))


def english_terms(folded: str) -> list[str]:
    return [stem(word) for word in WORD.findall(folded)]


def chinese_terms(folded: str) -> list[str]:
    return [run[start : start + 2] for run in HAN_RUN.findall(folded) for start in range(max(1, len(run) - 1))]


def is_chinese(term: str) -> bool:
    return term >= _FIRST_HAN
