"""Ranking the rules that may decide a question."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import resources
from judge_core.cards.model import Card, Ruling
from judge_core.documents.model import Entry
from judge_core.documents.refs import Document, document_of
from judge_core.documents.wiki.model import Origin, Page
from judge_core.library import Library
from judge_core.rel import Rel
from judge_core.workflow.routing.policy import rank_policy
from judge_core.workflow.routing.routes import card_text, matching_routes
from judge_core.workflow.routing.signals import Case, Signal, gather_signals, neighbour_signals
from judge_core.workflow.routing.topics import Topics

WEIGHTS_FILE = "ranking.toml"
_LEADERS = 8  # The rules whose neighbours are considered too.
_MOST_PAGES = 4
_POLICY_FIRST = 8


@dataclass(frozen=True, slots=True)
class Ranking:
    refs: tuple[str, ...]  # Entries of the library that have text, best first.
    pages: tuple[Page, ...]  # Best first.


def rank_rules(
    library: Library, topics: Topics, cards: Sequence[Card], rulings: Sequence[Ruling], rel: Rel, limit: int
) -> Ranking:
    case = read_case(library, topics, cards, rulings)
    game = by_score(all_signals(case, signal_weights()), signal_weights())
    policy = rank_policy(case, rel)
    asked = [entry.ref for ref in topics.refs for entry in _with_subrules(library, ref)]
    if topics.is_policy:
        order = [*asked, *policy[:_POLICY_FIRST], *game[: limit // 3]]
    else:
        order = [*asked, *game[:5], *policy[:1], *game]
    refs: list[str] = []
    for ref in dict.fromkeys(order):
        if len(refs) < limit and (entry := library.entry(ref)) and _states_a_rule(entry):
            refs.append(ref)
    return Ranking(tuple(refs), _best_pages(case, refs or order))


def read_case(library: Library, topics: Topics, cards: Sequence[Card], rulings: Sequence[Ruling]) -> Case:
    texts = [card_text(card) for card in cards]
    return Case(library, topics, cards, texts, rulings, matching_routes(library.wiki().pages(), topics.text, texts))


def all_signals(case: Case, weights: Mapping[str, float]) -> dict[str, Signal]:
    signals = gather_signals(case)
    return signals | neighbour_signals(case.library, by_score(signals, weights)[:_LEADERS])


def by_score(signals: Mapping[str, Signal], weights: Mapping[str, float]) -> list[str]:
    scores: defaultdict[str, float] = defaultdict(float)
    for name, signal in signals.items():
        for ref, value in signal.items():
            scores[ref] += weights.get(name, 1) * value
    return sorted(scores, key=lambda ref: (-scores[ref], ref))


@cache
def signal_weights() -> Mapping[str, float]:
    return dict(resources.read_toml(WEIGHTS_FILE)["weights"])


def _with_subrules(library: Library, ref: str) -> Iterable[Entry]:
    return filter(None, [library.entry(ref), *library.children(ref)[:10]])


def _states_a_rule(entry: Entry) -> bool:
    """A heading such as "702.19 Trample" does not."""
    is_heading = document_of(entry.ref) is Document.CR and entry.title is not None and entry.en == entry.title.en
    return bool(entry.paragraphs) and not is_heading


def _best_pages(case: Case, ranked: Sequence[str]) -> tuple[Page, ...]:
    """The pages whose routes applied, by how well the rules of those routes ranked."""
    value = {ref: 1 / (2 + place) for place, ref in reversed(list(enumerate(ranked)))}
    scores: dict[str, float] = {}
    for hit in case.hits:
        page = hit.page
        own_topic = 2 if set(page.rules[:2]) & set(hit.route.rules[:1]) else 1
        score = own_topic * hit.route.weight * max((value.get(ref, 0) for ref in hit.route.rules[:2]), default=0)
        scores[page.name] = max(scores.get(page.name, 0), score + 10 * (page.origin is Origin.USER))
    pages = {hit.page.name: hit.page for hit in case.hits}
    best = sorted(scores, key=lambda name: -scores[name])[:_MOST_PAGES]
    return tuple(pages[name] for name in best if scores[name] > 0.3)
