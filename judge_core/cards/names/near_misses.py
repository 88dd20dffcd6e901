"""Stretches of a sentence that just miss a card's name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from judge_core.cards.names.keys import plain
from judge_core.cards.names.ladder import Ladder
from judge_core.cards.names.model import Tier
from judge_core.cards.names.nicknames import bundled_nicknames
from judge_core.cards.names.tokens import Span, Token
from judge_core.cards.names.vocabulary import Vocabulary

_MOST_WORDS = 5
_SHORTEST_ENGLISH = 8
_TWO_SLIPS_FROM = 15
_ENDINGS = ("s", "es", "d", "ed", "r", "er", "ing", "y", "ly", "n")


class NearMisses:
    """One slip leaves either the start or the end of a name whole, so names are filed under both."""

    def __init__(self, ladder: Ladder, vocabulary: Vocabulary) -> None:
        self._ladder, self._vocabulary = ladder, vocabulary
        self._staples = {plain(card) for cards in bundled_nicknames().values() for card in cards}
        self._starting: dict[str, list[str]] = defaultdict(list)
        self._ending: dict[str, list[str]] = defaultdict(list)
        for names, anchor in ((ladder.chinese, 2), (ladder.english, 4)):
            for name in names:
                if len(name) > anchor:
                    self._starting[name[:anchor]].append(name)
                    self._ending[name[-anchor:]].append(name)

    def find(self, tokens: Sequence[Token]) -> Iterator[Span]:
        first = 0
        for stop in range(1, len(tokens) + 1):
            following = tokens[stop] if stop < len(tokens) else None
            if following and following.chinese == tokens[first].chinese and following.gap in self._gaps(following):
                continue
            run = tokens[first:stop]
            for start, end, name in self._chinese(run) if run[0].chinese else self._english(run):
                if fits := tuple(fit for fit in self._ladder.exact(name) if fit.tier is Tier.TOURNAMENT):
                    key = "".join(token.key for token in run[start:end])
                    yield Span(first + start, first + end, key, fits, near=True)
            first = stop

    @staticmethod
    def _gaps(token: Token) -> tuple[str, ...]:
        return ("",) if token.chinese else ("", ",", "-")

    def _chinese(self, run: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
        text = "".join(token.key[:1] for token in run)
        for place in range(len(text) - 1):
            pair = text[place : place + 2]
            starts = [(name, True) for name in self._starting.get(pair, ())]
            for name, at_start in starts + [(name, False) for name in self._ending.get(pair, ())]:
                for size in (len(name), len(name) - 1, len(name) + 1):
                    start = place if at_start else place + 2 - size
                    typed = text[start : start + size] if start >= 0 else ""
                    if len(typed) == size and OSA.distance(typed, name) == 1 and self._is_chinese_slip(typed, name):
                        yield start, start + size, name

    def _is_chinese_slip(self, typed: str, name: str) -> bool:
        """An input method's slip sounds the same. Any other must be in a longer name, and make no ordinary word."""
        vocabulary = self._vocabulary
        unusual = [not vocabulary.is_ordinary(typed[place : place + 2]) for place in range(len(typed) - 1)]
        if self._ladder.sound_of(typed) == self._ladder.sound_of(name):
            return all(unusual) if len(name) == 3 else any(unusual)
        if len(typed) != len(name):
            return len(name) > 4 and (typed[0], typed[-1]) == (name[0], name[-1]) and sum(unusual) > 2
        slip = next(place for place in range(len(name)) if typed[place] != name[place])
        if len(name) < 4 or (typed[slip] in vocabulary.particles and len(name) < 6):
            return False
        kept = [each for place, each in enumerate(unusual) if place not in (slip - 1, slip)]
        beside = unusual[max(slip - 1, 0) : slip + 1]
        if len(name) == 4:
            return all(unusual) and self._sounds_alike(typed[slip], name[slip])
        return any(kept) and (all(beside) or sum(kept) > 1)

    def _sounds_alike(self, typed: str, meant: str) -> bool:
        first, second = self._ladder.sound_of(typed), self._ladder.sound_of(meant)
        return first[0] == second[0] or first[-2:] == second[-2:]

    def _english(self, run: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
        for start in range(len(run)):
            for stop in range(start + 1, min(start + _MOST_WORDS, len(run)) + 1):
                words = run[start:stop]
                typed = " ".join(word.key for word in words)
                if len(typed) < _SHORTEST_ENGLISH or not (self._stands_out(words[0]) or self._stands_out(words[-1])):
                    continue
                slips = 2 if len(typed) >= _TWO_SLIPS_FROM else 1
                for name in dict.fromkeys(self._starting.get(typed[:4], []) + self._ending.get(typed[-4:], [])):
                    close = abs(len(name) - len(typed)) <= slips and 0 < OSA.distance(typed, name) <= slips
                    if close and self._is_english_slip(words, name):
                        yield start, stop, name

    def _stands_out(self, word: Token) -> bool:
        return word.capitalised or not self._vocabulary.is_ordinary(word.key)

    def _is_english_slip(self, words: Sequence[Token], name: str) -> bool:
        if len(words) > 1:
            kept = [word for word in words if word.key in name.split()]
            slipped = [word for word in words if word not in kept]
            anchored = any(len(word.key) > 3 for word in kept) or len(name) >= _TWO_SLIPS_FROM
            return anchored and all(self._stands_out(word) and len(word.key) > 1 for word in slipped)
        # Many a plain word is one letter from some card, so in lower case only a staple is worth a question.
        if not (words[0].capitalised or name in self._staples):
            return False
        word = words[0].key
        inflected = any(word in (name + ending, name[:-1] + ending) or name == word + ending for ending in _ENDINGS)
        return not (inflected or self._vocabulary.is_ordinary(word) or self._vocabulary.is_ordinary(name))
