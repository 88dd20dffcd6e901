"""What a question is about, as far as code can tell."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge_core.cards.model import Mention
from judge_core.documents.model import Keyword
from judge_core.documents.refs import POLICY_DOCUMENTS, document_of, find_refs
from judge_core.documents.wiki.model import Page
from judge_core.library import Library
from judge_core.text import fold
from judge_core.workflow.routing.phrases import holds
from judge_core.workflow.routing.routes import matching_routes


@dataclass(frozen=True, slots=True)
class Topics:
    text: str  # The question, folded, without its card names.
    keywords: tuple[Keyword, ...]  # Named in the question itself.
    refs: tuple[str, ...]  # Rule numbers in the question that exist.
    pages: tuple[Page, ...]  # Those that the question's words alone lead to.
    is_policy: bool


def read_topics(library: Library, question: str, mentions: Sequence[Mention]) -> Topics:
    """To widen the search, append further words or rule numbers to the question."""
    characters = list(question)
    for mention in mentions:
        if mention.resolution.name:
            characters[mention.start : mention.end] = " " * (mention.end - mention.start)
    text = fold("".join(characters))
    keywords = keywords_in(library, text)
    refs = dict.fromkeys(span.ref for span in find_refs(text) if library.entry(span.ref))
    hits = sorted(matching_routes(library.wiki().pages(), text, ()), key=lambda hit: -hit.route.weight)
    decisive = [*refs, *(hit.route.rules[0] for hit in hits[:1] if hit.route.rules)]
    is_policy = any(document_of(ref) in POLICY_DOCUMENTS for ref in decisive)
    return Topics(
        text, tuple(keywords), tuple(refs), tuple({hit.page.name: hit.page for hit in hits}.values()), is_policy
    )


def keywords_in(library: Library, folded_text: str) -> list[Keyword]:
    return [each for each in library.keywords() if holds(_keyword_phrases(each), folded_text)]


def _keyword_phrases(keyword: Keyword) -> str:
    names = keyword.name.en.split(" and ")
    english = [name + ending for name in names for ending in ("", "s", "d", "ed", "ing")]
    return "|".join([*english, *(keyword.name.zh or "").split("和")])
