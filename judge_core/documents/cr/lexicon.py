"""How the translators render an English word, learnt from the paired rules."""

import re
from collections import Counter
from collections.abc import Sequence

from judge_core.documents.cr.alignment import Pair
from judge_core.documents.cr.meaning import significant_words, substitutions
from judge_core.text import HAN

_TERM = re.compile(f"(?=([{HAN}])([{HAN}])?)")
_FEWEST_RULES = 8  # With fewer, any character of the rule in question would pass for the word's rendering.
_SAMPLED_RULES = 30
_CANDIDATES = 25
_MOST_NEW_WORDS = 3
_LEAST_AGREEMENT = 0.3


class Lexicon:
    def __init__(self, rules: Sequence[Pair]) -> None:
        self._rules = rules
        self._renderings: dict[str, str | None] = {}

    def already_says(self, zh: str, before: str, after: str) -> bool:
        """Whether Chinese that outlived a small change of the English had no need to change.

        It had none if it renders the new words already: "person" became "player", and it always said 牌手.
        """
        changes = [change for _, change in substitutions(before, after)]
        if not changes or not all(change.new for change in changes):
            return False
        new_words = set(significant_words(after)) - set(significant_words(before))
        return 0 < len(new_words) <= _MOST_NEW_WORDS and all(self._renders(zh, word) for word in new_words)

    def _renders(self, zh: str, word: str) -> bool:
        if word not in self._renderings:
            self._renderings[word] = self._learn(word)
        rendering = self._renderings[word]
        return rendering is not None and rendering in zh

    def _learn(self, word: str) -> str | None:
        """The character or pair of characters that best keeps company with the word."""
        texts = [chinese.text for english, chinese in self._rules if word in significant_words(english.text)]
        if len(texts) < _FEWEST_RULES:
            return None
        sample = texts[:: len(texts) // _SAMPLED_RULES + 1]
        seen = Counter(term for text in sample for term in sorted(_terms(text)))

        def agreement(term: str) -> float:
            everywhere = sum(term in chinese.text for _, chinese in self._rules)
            return 2 * sum(term in text for text in texts) / (len(texts) + everywhere)

        best = max((term for term, _ in seen.most_common(_CANDIDATES)), key=agreement, default=None)
        return best if best and agreement(best) >= _LEAST_AGREEMENT else None


def _terms(text: str) -> set[str]:
    return {term for first, second in _TERM.findall(text) for term in (first, first + second)}
