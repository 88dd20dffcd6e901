"""A sentence as English words and Chinese characters, with the stretches of it that may name cards."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from judge_core.cards.names.keys import name_key
from judge_core.cards.names.model import Name
from judge_core.text import HAN, has_chinese

_LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
_TOKEN = re.compile(rf"([{HAN}])|{_LETTER}+(?:['’`＇]{_LETTER}+)*")
_SENTENCE_END = re.compile(r"[.?!:。？！\n]")


class Token(NamedTuple):
    key: str
    start: int
    end: int
    chinese: bool
    gap: str  # What stands between it and the token before, without spaces.
    capitalised: bool  # And not merely because it opens a sentence.


@dataclass(frozen=True, slots=True)
class Span:
    """Tokens `first` up to `stop`, and the names that they fit, or nearly fit."""

    first: int
    stop: int
    key: str
    fits: tuple[Name, ...]
    near: bool = False
    faint: bool = False  # As in Mention.
    combo: bool = False

    @property
    def places(self) -> range:
        return range(self.first, self.stop)


def tokenize(sentence: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(sentence):
        word = found[0]
        gap = sentence[tokens[-1].end if tokens else 0 : found.start()].strip(" \t\u3000\xa0")
        # A Chinese sentence does not open with a capital, so there one is always meant.
        in_chinese = has_chinese(sentence[found.end() : found.end() + 1])
        opens = not in_chinese and (not tokens or _SENTENCE_END.search(gap) is not None)
        capitalised = word[0].isupper() and (not opens or (len(word) > 1 and word.isupper()))
        tokens.append(Token(name_key(word), found.start(), found.end(), bool(found[1]), gap, capitalised))
    words = [token for token in tokens if not token.chinese]
    # Where every word has a capital, capitals say nothing.
    if (
        len(words) > 4
        and len(words) == len(tokens)
        and all(each.capitalised for each in words[1:] if each.key.isalpha())
    ):
        return [token._replace(capitalised=False) for token in tokens]
    return tokens
