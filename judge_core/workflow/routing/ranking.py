"""Ranking the rules that may decide a question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from judge_core.cards.model import Card, Ruling
from judge_core.documents.refs import Document
from judge_core.documents.wiki.model import Page
from judge_core.library import Library
from judge_core.rel import Rel
from judge_core.workflow.routing.routes import card_text, matching_routes
from judge_core.workflow.routing.topics import Topics


@dataclass(frozen=True, slots=True)
class Ranking:
    refs: tuple[str, ...]  # Entries of the library that have text, best first.
    pages: tuple[Page, ...]  # Best first.


def rank_rules(
    library: Library, topics: Topics, cards: Sequence[Card], rulings: Sequence[Ruling], rel: Rel, limit: int
) -> Ranking:
    scores: Counter[str] = Counter()
    hits = matching_routes(library.wiki().pages(), topics.text, [card_text(card) for card in cards])
    hits.sort(key=lambda hit: -hit.route.weight)
    for hit in hits:
        for ref in hit.route.rules:
            scores[ref] += 100 * hit.route.weight
    for keyword in topics.keywords:
        for entry in library.children(keyword.ref):
            scores[entry.ref] += 300
    for ref in topics.refs:
        scores[ref] += 10000
    documents = (Document.MTR, rel.policy) if topics.is_policy else (Document.CR,)
    for place, match in enumerate(library.rank_text(topics.text, documents, limit)):
        scores[match.ref] += 100 - place
    refs = [ref for ref, _ in scores.most_common() if (entry := library.entry(ref)) and entry.paragraphs]
    return Ranking(tuple(refs[:limit]), tuple({hit.page.name: hit.page for hit in hits}.values())[:5])
