"""The pages that a judge can open: ours, their own, and those generated for keywords."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from judge_core.documents.refs import Document, split_ref
from judge_core.documents.wiki.links import Link, replace_links
from judge_core.documents.wiki.model import Page
from judge_core.i18n import Language, Message


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    reason: Message


class Wiki:
    def __init__(self, pages: Iterable[Page], problems: Iterable[Problem] = (), key: str = "") -> None:
        self._pages = {page.name: page for page in pages}
        self.problems = tuple(problems)  # The files that were skipped, and why.
        self.key = key  # Changes whenever any page does, so that an index can be keyed by it.

    def pages(self) -> Sequence[Page]:
        return list(self._pages.values())

    def page(self, name: str) -> Page | None:
        """The page with this name, or with this `wiki:` reference."""
        return self._pages.get(name.removeprefix(Document.WIKI.ref("")))

    def link_label(self, link: Link, language: Language) -> str:
        """The words that stand for a link. A card's are its English name."""
        document, key = split_ref(link.ref)
        page = self.page(key) if document is Document.WIKI else None
        return link.label or (page.title.pick(language) if page else link.ref if document.isupper() else key)

    def plain_text(self, markdown: str, language: Language) -> str:
        """A page's text with no markup, for searching, copying and prompts."""
        text = replace_links(markdown, lambda link: self.link_label(link, language))
        return re.sub(r"^#{1,6} +|\*\*|`", "", text, flags=re.MULTILINE)
