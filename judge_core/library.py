"""The seam between what a judge does and the library on disk, which `index` implements.

One instance reads one build from start to end, and any thread may call it. With nothing installed every
look-up comes back empty, and only the wiki has content.
"""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from judge_core.cards.model import Card, Mention, Resolution, Ruling
from judge_core.documents.model import Change, Entry, Infraction, Keyword
from judge_core.documents.refs import Document
from judge_core.i18n import Language, tr

if TYPE_CHECKING:
    from judge_core.documents.wiki.collection import Wiki

SourceDocument = Literal["CR", "MTR", "IPG", "JAR", "cards"]


@dataclass(frozen=True, slots=True)
class Source:
    document: SourceDocument
    language: Language
    date: date


class Match(NamedTuple):
    ref: str
    score: float


class Library(Hashable, Protocol):
    def sources(self) -> Sequence[Source]:
        """The editions in force."""

    def editions(self) -> Sequence[date]:
        """Every English CR edition held, oldest first, upcoming ones too."""

    def entry(self, ref: str, edition: date | None = None) -> Entry | None:
        """The entry in force, or the one that had this number in the CR in force on that date."""

    def children(self, ref: str) -> Sequence[Entry]:
        """The entries one level below, in the document's order."""

    def top_level(self, document: Document) -> Sequence[Entry]:
        """A document's chapters, its headings (JAR) or its terms (glossary)."""

    def history(self, ref: str) -> Sequence[Change]:
        """What happened to the rule that has this number today, oldest first, across its moves."""

    def follow(self, ref: str, edition: date) -> str | None:
        """Today's number of what had this number in that edition; None if it is gone."""

    def changes(self, old: date, new: date) -> Sequence[Change]:
        """The difference between two CR editions, changes of meaning first."""

    def keywords(self) -> Sequence[Keyword]: ...

    def infractions(self) -> Sequence[Infraction]: ...

    def rank_text(self, text: str, documents: Collection[Document], limit: int) -> Sequence[Match]:
        """Entries that share any words with a sentence or a paragraph, by BM25, best first."""

    def card(self, english_name: str) -> Card | None:
        """The card with exactly this full English name."""

    def resolve_card(self, typed: str) -> Resolution: ...

    def find_cards(self, sentence: str) -> Sequence[Mention]:
        """The cards named in a question, in order, with the phrases that need the judge's choice."""

    def rulings(self, card: Card) -> Sequence[Ruling] | None:
        """Newest first, each with its standing. None when the data does not say."""

    def wiki(self) -> "Wiki":
        """Our pages, the user's, and those generated for keywords."""


def source_date(library: Library, document: SourceDocument, language: Language = "en") -> date | None:
    matching = (source for source in library.sources() if (source.document, source.language) == (document, language))
    return next((source.date for source in matching), None)


def edition_warning(library: Library, edition: date) -> str:
    """What to say above a rule from this edition of the CR. Empty for the one in force."""
    in_force = source_date(library, "CR")
    if in_force is None or edition > in_force:
        return tr("Not yet in force: this edition takes effect on {date}.", date=edition)
    return tr("Not in force: this is the old edition of {date}.", date=edition) if edition < in_force else ""
