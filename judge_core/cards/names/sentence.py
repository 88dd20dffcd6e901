"""Finding the cards that a question names."""

from judge_core.cards.model import Mention
from judge_core.cards.names.keys import name_key
from judge_core.cards.names.ladder import Ladder, resolution_of
from judge_core.cards.names.model import WordList


class SentenceReader:
    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        self._prose = set(ladder.index.word_list(WordList.PROSE).splitlines())
        self._keys = {*ladder.chinese, *(name.replace(" ", "") for name in ladder.english if " " in name)}

    def find(self, sentence: str) -> list[Mention]:
        mentions, start = [], 0
        while start < len(sentence):
            for end in range(min(len(sentence), start + 40), start + 1, -1):
                phrase = sentence[start:end]
                key = name_key(phrase)
                if phrase[0].isalnum() and phrase[-1].isalnum() and key in self._keys and key not in self._prose:
                    mentions.append(Mention(phrase, start, end, resolution_of(self._ladder.known_as(phrase))))
                    start = end - 1
                    break
            start += 1
        return mentions
