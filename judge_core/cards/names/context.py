"""Judging from its surroundings whether a name in a sentence is meant as a card."""

from collections.abc import Collection, Sequence

from judge_core.cards.names.model import Rung, Tier
from judge_core.cards.names.nicknames import bundled_nicknames
from judge_core.cards.names.tokens import Span, Token
from judge_core.cards.names.vocabulary import Vocabulary

_LONGEST_TERM = 6
_QUOTES = ("“", '"', "「", "『", "【")
_ARTICLES = ("a", "an", "the", "my", "your", "his", "her", "their", "了", "一", "个", "张", "只", "的")


class Context:
    def __init__(self, tokens: Sequence[Token], spans: Sequence[Span], vocabulary: Vocabulary) -> None:
        self._tokens, self._vocabulary = tokens, vocabulary
        # Someone who has capitalised two names would have capitalised a third.
        titled = {span.key for span in spans if len(span.places) > 1 and tokens[span.stop - 1].capitalised}
        self._capitalises_names = len(titled) > 1

    def is_plainly_card(self, span: Span) -> bool:
        """Whether it is a card even with no hint from the words around it."""
        vocabulary, tokens = self._vocabulary, self._tokens[span.first : span.stop]
        if self.is_ruled_out(span) or span.key in vocabulary.terms:
            return False
        tournament = span.fits[0].tier is Tier.TOURNAMENT
        if tokens[0].chinese:
            if not tournament and len(tokens) < 5:
                return False
            if len(tokens) > 3:
                return span.key not in vocabulary.words
            return len(tokens) > 1 and not vocabulary.is_ordinary(span.key) and not self._leans_on_neighbour(span)
        ordinary = vocabulary.is_ordinary(span.key)
        if len(tokens) > 1:
            everyday = all(vocabulary.is_ordinary(token.key) for token in tokens)
            titled = tokens[-1].capitalised and (tokens[0].capitalised or tokens[0].key != "the" or span.first == 0)
            return titled or (not ordinary and (tournament or not (everyday or tokens[0].key == "the")))
        if self._in_longer_title(span):
            return False
        careless = not self._capitalises_names or span.key in bundled_nicknames() or span.first == 0 or tokens[0].gap
        return tournament and bool(tokens[0].capitalised or (careless and not ordinary and len(span.key) > 2))

    def is_ruled_out(self, span: Span) -> bool:
        vocabulary = self._vocabulary
        if span.key in vocabulary.never or span.key.isdigit() or self._inside_term(span):
            return True
        if span.key in vocabulary.people and not self._precedes(span.first, vocabulary.casting | vocabulary.having):
            return True
        if span.fits[0].rung is Rung.SHORT and vocabulary.is_ordinary(span.key):
            return True
        # A Saproling token, an Ambush counter: what a card makes is not a card.
        short = span.stop - span.first <= (3 if self._tokens[span.first].chinese else 1)
        return short and self._follows(span.stop, vocabulary.after_kind)

    def is_hinted(self, span: Span, card_places: Collection[int]) -> bool:
        """Whether it is cast, quoted, or listed beside a card, which makes even an ordinary word a name."""
        vocabulary, tokens = self._vocabulary, self._tokens
        if self.is_ruled_out(span) or len(span.key) < 2 or self._in_longer_title(span):
            return False
        before = span.first
        while before and tokens[before - 1].key in _ARTICLES and not tokens[before].gap:
            before -= 1
        at_end = span.stop == len(tokens) or bool(tokens[span.stop].gap)
        whole = at_end or self._follows(span.stop, vocabulary.after_name)
        cast = self._precedes(before, vocabulary.casting) and not tokens[before].gap
        if span.key in vocabulary.terms:
            return cast and (tokens[span.first].capitalised or (tokens[span.first].chinese and at_end))
        if span.fits[0].tier is not Tier.TOURNAMENT:
            return cast and tokens[span.first].capitalised
        if "//" in (token.gap for token in tokens[span.first : span.stop + 1]):
            return True
        if at_end and tokens[span.first].gap.endswith(_QUOTES) and span.key not in vocabulary.prose:
            return True
        # Rules text is full of "cast a copy" and "destroy and exile", so its own words need more than that.
        if span.key in vocabulary.prose:
            return cast and whole and (before == span.first or tokens[span.first].chinese)
        had = self._precedes(before, vocabulary.having) and not tokens[before].gap
        return (whole and (cast or had)) or self._is_listed(span, card_places, whole=whole)

    def _is_listed(self, span: Span, card_places: Collection[int], *, whole: bool) -> bool:
        tokens = self._tokens

        def joined(left: int, right: int) -> bool:
            if left < 0 or right >= len(tokens):
                return False
            between = "".join(token.key for token in tokens[left + 1 : right])
            return between in self._vocabulary.joining if between else tokens[right].gap in ("、", "+", "&")

        after = any(span.first - step in card_places and joined(span.first - step, span.first) for step in (1, 2, 3))
        last = span.stop - 1
        return (after and whole) or any(last + step in card_places and joined(last, last + step) for step in (1, 2, 3))

    def _in_longer_title(self, span: Span) -> bool:
        """One capitalised word among others, as in Game Play Error, is not a name by itself."""
        tokens = self._tokens
        if span.stop - span.first > 1 or not tokens[span.first].capitalised:
            return False
        if not self._vocabulary.is_ordinary(span.key):
            return False
        pairs = ((span.first - 1, span.first), (span.stop, span.stop))
        return any(
            0 <= other < len(tokens)
            and tokens[gap].gap in ("", "-")
            and tokens[other].capitalised
            and tokens[other].key.islower()
            and len(tokens[other].key) > 1
            and self._vocabulary.is_ordinary(tokens[other].key)
            for other, gap in pairs
        )

    def _leans_on_neighbour(self, span: Span) -> bool:
        """Chinese has no spaces: a name whose edge makes a word with the next character may be an accident."""
        vocabulary = self._vocabulary
        edges = [self._key(place - 1, place + 1) for place in (span.first, span.stop)]
        crossing = [edge for edge in edges if len(edge) == 2 and not edge.isascii()]
        if any(edge in vocabulary.words for edge in crossing):
            return True
        common = [edge for edge in crossing if edge in vocabulary.prose and vocabulary.particles.isdisjoint(edge)]
        return len(common) >= len(span.key) - 1

    def _inside_term(self, span: Span) -> bool:
        size = span.stop - span.first
        return any(
            self._key(first, stop) in self._vocabulary.terms
            for first in range(span.stop - _LONGEST_TERM, span.first + 1)
            for stop in range(span.stop, first + _LONGEST_TERM + 1)
            if stop - first > size
        )

    def _precedes(self, place: int, words: Collection[str]) -> bool:
        return any(self._key(place - size, place) in words for size in (1, 2, 3))

    def _follows(self, place: int, words: Collection[str]) -> bool:
        return any(self._key(place, place + size) in words for size in (1, 2, 3)) and not self._tokens[place].gap

    def _key(self, first: int, stop: int) -> str:
        """Empty where the stretch leaves the sentence or crosses punctuation."""
        tokens = self._tokens[first:stop] if first >= 0 and stop <= len(self._tokens) else ()
        return "" if any(token.gap not in ("", "-") for token in tokens[1:]) else "".join(token.key for token in tokens)
