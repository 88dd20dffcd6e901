"""Cards as hits of the search box."""

from index.cards.store import CardStore
from index.search.passages import name_key
from index.search.query import Query
from index.search.results import Hit, Snippet
from index.search.terms import fold_aligned
from judge_core.cards.model import Card
from judge_core.documents.refs import Document
from judge_core.i18n import Bilingual
from judge_core.text import has_chinese

_MOST_AMONG_DOCUMENTS = 6
_MOST_ALONE = 40
_SNIPPET_LENGTH = 160


class CardSearch:
    def __init__(self, store: CardStore | None) -> None:
        self._store = store

    def named(self, query: Query) -> tuple[list[Hit], list[Hit]]:
        """The cards that have exactly this name, and others whose names or nicknames fit."""
        key = name_key(query.text)
        if self._store is None or Document.CARD not in query.scope or not any(map(str.isalpha, key)) or "{" in key:
            return [], []
        cards = self._store.suggest(query.text, _MOST_ALONE if len(query.scope) == 1 else _MOST_AMONG_DOCUMENTS)
        exact = [card for card in cards if key in map(name_key, _names(card))]
        return [_hit(card, query) for card in exact], [_hit(card, query) for card in cards if card not in exact]

    def guessed(self, query: Query) -> list[Hit]:
        """Near misses, and the cards named in a sentence; when only cards are wanted, those that it describes."""
        if self._store is None or Document.CARD not in query.scope:
            return []
        resolutions = [self._store.resolve(query.text), *(each.resolution for each in self._store.find(query.text))]
        names = [name for each in resolutions for name in ([each.name] if each.name else each.candidates)]
        cards = list(filter(None, map(self._store.card, names[:_MOST_AMONG_DOCUMENTS])))
        if len(query.scope) == 1:
            cards += self._store.describe(query.text, _MOST_ALONE)
        return [_hit(card, query) for card in cards]


def _names(card: Card) -> list[str]:
    chinese = (each.name for face in card.faces for each in face.chinese)
    return list(filter(None, (card.name, card.chinese_name, *(face.name for face in card.faces), *chinese)))


def _hit(card: Card, query: Query) -> Hit:
    parts: list[str | None] = [card.name]
    for face in card.faces[:1]:
        parts += [face.type_line, face.oracle_text]
        if face.chinese and has_chinese(query.text):
            parts = [card.chinese_name or card.name, face.chinese[0].type_line, face.chinese[0].text]
    text = " · ".join(filter(None, parts)).replace("\n", " ")
    text = text if len(text) <= _SNIPPET_LENGTH else f"{text[:_SNIPPET_LENGTH]}…"
    start = fold_aligned(text).find(query.text)
    spans = ((start, start + len(query.text)),) if start >= 0 else ()
    return Hit(Document.CARD.ref(card.name), Bilingual(card.name, card.chinese_name), Snippet(text, spans))
