"""The separate reasons to think that a rule decides a question."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from judge_core.cards.model import Card, Ruling
from judge_core.documents.model import Keyword
from judge_core.documents.refs import Document, find_refs, parent_ref
from judge_core.documents.wiki.collection import Wiki
from judge_core.documents.wiki.model import Origin
from judge_core.library import Library
from judge_core.workflow.routing.paraphrases import route_phrases
from judge_core.workflow.routing.routes import RouteHit, card_text, matching_routes
from judge_core.workflow.routing.topics import Topics, keywords_in
from judge_core.workflow.routing.weights import Signal, Table, by_score

DEFINITION_SIGNALS = ("asked_keyword_ability", "asked_keyword_action", "card_keyword_ability", "card_keyword_action")

_TEXT_MATCHES = 80
_LEADERS = 8  # The rules whose neighbours are considered too.
_BARE_OPENING = 60
_MOST_CARDS = 8
_MOST_RULINGS = 10
_LATER_IN_ROUTE = 0.6  # What each rule of a route is worth beside the one before it.


@dataclass(frozen=True, slots=True)
class Case:
    library: Library
    topics: Topics
    cards: Sequence[Card]
    card_texts: Sequence[str]
    rulings: Sequence[Ruling]
    hits: Sequence[RouteHit]

    @property
    def table(self) -> Table:
        """With cards, their text says most; without, every word of the question counts for more."""
        return "with_cards" if self.cards else "without_cards"

    def explaining_hits(self) -> list[RouteHit]:
        """A route to a rare rule sits on the nearest page, which may say nothing about it."""
        cited = _cited_by(self.library.wiki())
        return [
            hit
            for hit in self.hits
            if hit.page.origin is Origin.USER or set(hit.route.rules[:1]) <= set(cited[hit.page.name])
        ]


def read_case(library: Library, topics: Topics, cards: Sequence[Card], rulings: Sequence[Ruling]) -> Case:
    texts = [card_text(card) for card in cards[:_MOST_CARDS]]
    hits = matching_routes(library.wiki().pages(), topics.text, texts)
    return Case(library, topics, cards[:_MOST_CARDS], texts, rulings, hits)


def game_signals(case: Case) -> dict[str, Signal]:
    library, text = case.library, case.topics.text
    rulings = _closest_rulings(case)
    signals = {
        **question_signals(case, lambda ref: ref.startswith(Document.CR)),
        **_keyword_signals("asked_keyword", library, case.topics.keywords),
        **_keyword_signals("card_keyword", library, keywords_in(library, "\n".join(case.card_texts))),
        "question_text": text_matches(library, text),
        "card_text": _strongest(text_matches(library, each) for each in case.card_texts),
        "ruling_text": _strongest(text_matches(library, each) for each in rulings),
        "glossary": _defined_by_glossary(library, text),
    }
    return signals | _neighbour_signals(library, by_score(signals, case.table)[:_LEADERS])


def question_signals(case: Case, wanted: Callable[[str], bool]) -> dict[str, Signal]:
    """What the wiki says, which serves for the game's rules and for policy alike."""
    wiki, text = case.library.wiki(), case.topics.text

    def only_wanted(signal: Signal) -> Signal:
        return {ref: value for ref, value in signal.items() if wanted(ref)}

    signals = {
        **_route_signals(case.hits),
        "page_text": _rules_of_matching_pages(case.library, text),
        "same_page": _strongest(
            dict.fromkeys(_cited_by(wiki)[hit.page.name], hit.route.weight / 3) for hit in case.explaining_hits()
        ),
        "often_routed": _often_routed(wiki),
    }
    phrases = relative(only_wanted(route_phrases(wiki).scores(text)))
    return {name: only_wanted(signal) for name, signal in signals.items()} | {"phrases": phrases}


def _neighbour_signals(library: Library, best: Sequence[str]) -> dict[str, Signal]:
    """The rules next to the best ones, and those that the best ones point to."""
    referred: list[Signal] = []
    family: list[Signal] = []
    for place, ref in enumerate(best):
        entry, parent, value = library.entry(ref), parent_ref(ref), 1 / (1 + place / 4)
        referred.append({span.ref: value for span in find_refs(entry.en if entry else "")})
        stem = parent if parent and ref[-1].isalpha() else ref
        relatives = [stem, *(child.ref for child in library.children(stem))]
        family.append({each: value / math.sqrt(len(relatives)) for each in relatives if each != ref})
    return {"cross_reference": _strongest(referred), "family": _strongest(family)}


def text_matches(library: Library, text: str, documents: Sequence[Document] = (Document.CR,)) -> Signal:
    matches = library.rank_text(text, documents, _TEXT_MATCHES) if text.strip() else ()
    return relative({match.ref: match.score for match in matches})


def relative(scores: Signal) -> Signal:
    """The best scores as shares of the very best, squared so that weak matches count for little."""
    best = sorted(scores.items(), key=lambda item: -item[1])[:_TEXT_MATCHES]
    return {ref: (score / best[0][1]) ** 2 for ref, score in best if score > 0}


def _route_signals(hits: Sequence[RouteHit]) -> dict[str, Signal]:
    """Routes are told apart by their weight, and by whether they read the question, the cards or both."""
    groups = defaultdict(list)
    for hit in hits:
        reads = "both" if hit.route.asks and hit.route.oracle else "asks" if hit.route.asks else "oracle"
        groups[f"route_{reads}_{hit.route.weight}"].append(hit)
    return {name: _routed(group) for name, group in groups.items()}


def _routed(hits: Iterable[RouteHit]) -> Signal:
    """Routes that agree add up, with diminishing returns."""
    total: defaultdict[str, float] = defaultdict(float)
    for hit in hits:
        for place, ref in enumerate(hit.route.rules):
            total[ref] += _LATER_IN_ROUTE**place
    return {ref: math.log2(1 + value) for ref, value in total.items()}


def _keyword_signals(name: str, library: Library, keywords: Iterable[Keyword]) -> dict[str, Signal]:
    """A keyword's definition, and its details. Actions such as "destroy" are on most cards, so they count apart."""
    signals: defaultdict[str, Signal] = defaultdict(dict)
    for keyword in keywords:
        kind = "action" if keyword.ref.startswith("CR 701") else "ability"
        rules = [entry.ref for entry in library.children(keyword.ref)] or [keyword.ref]
        # Many keywords open with a line that says only what kind of ability they are.
        opening = library.entry(rules[0])
        is_bare = opening is not None and len(opening.en) < _BARE_OPENING
        signals[f"{name}_{kind}"] |= dict.fromkeys(rules[: 1 + is_bare], 1)
        signals[f"{name}_{kind}_detail"] |= {ref: 1 / math.sqrt(place) for place, ref in enumerate(rules) if place}
    return signals


def _closest_rulings(case: Case) -> list[str]:
    """The rulings that share the most telling words with the question and with the other cards."""
    words = [set(_words(ruling.comment)) for ruling in case.rulings]
    holders = Counter(word for each in words for word in each)
    wanted = {card.name: set(_words(text)) for card, text in zip(case.cards, case.card_texts, strict=True)}
    asked = set(_words(case.topics.text))

    def closeness(position: int) -> float:
        own = case.rulings[position].card
        others = {word for name, each in wanted.items() if name != own for word in each}
        shared = words[position] & (asked | others)
        return sum(1 / holders[word] for word in shared) / math.sqrt(1 + len(words[position]))

    order = sorted(range(len(words)), key=closeness, reverse=True)
    return [case.rulings[position].comment for position in order[:_MOST_RULINGS]]


def _words(text: str) -> list[str]:
    return [word[:6] for word in re.findall("[a-z]{4,}", text.lower())]


def _rules_of_matching_pages(library: Library, text: str) -> Signal:
    wiki = library.wiki()
    pages = ((wiki.page(ref), value) for ref, value in text_matches(library, text, (Document.WIKI,)).items())
    return _strongest(
        {ref: value / (1 + place / 3) for place, ref in enumerate(page.rules)} for page, value in pages if page
    )


def _defined_by_glossary(library: Library, text: str) -> Signal:
    """The rules that the glossary cites for the question's terms."""
    terms = list(text_matches(library, text, (Document.GLOSSARY,)).items())[:5]
    entries = ((library.entry(ref), value) for ref, value in terms)
    return _strongest({span.ref: value for span in find_refs(entry.en)} for entry, value in entries if entry)


@lru_cache(maxsize=1)
def _cited_by(wiki: Wiki) -> dict[str, list[str]]:
    return {
        page.name: [*page.rules, *page.linked_refs()] for page in wiki.pages() if page.origin is not Origin.GENERATED
    }


@lru_cache(maxsize=1)
def _often_routed(wiki: Wiki) -> Signal:
    """A rule that many routes lead to decides many questions."""
    counts = Counter(ref for page in wiki.pages() for route in page.routes for ref in route.rules)
    return {ref: math.log(1 + count) / 3 for ref, count in counts.items()}


def _strongest(signals: Iterable[Signal]) -> Signal:
    strongest: Signal = {}
    for signal in signals:
        for ref, value in signal.items():
            strongest[ref] = max(value, strongest.get(ref, 0))
    return strongest
