"""Keeping the wiki's citations true when the rules are renumbered or reworded.

The bundled pages cite the numbers of one edition. Beside them is stored a fingerprint of each cited rule's
wording, from which we can tell where the rule is in the user's edition, and whether it still says the same.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date

import resources
from judge_core.documents.model import Entry
from judge_core.documents.refs import Document, document_of
from judge_core.documents.wiki.model import Page
from judge_core.library import Library, source_date

FINGERPRINTS_FILE = "wiki/fingerprints.toml"
# The JAR is left out: the pages were checked against older texts than users have, and say so themselves.
_FINGERPRINTED = (Document.CR, Document.GLOSSARY, Document.MTR, Document.IPG)


@dataclass(frozen=True, slots=True)
class Fingerprints:
    edition: date  # Of the CR that the pages were checked against.
    by_ref: Mapping[str, str]

    def to_toml(self) -> str:
        lines = [f'{json.dumps(ref, ensure_ascii=False)} = "{self.by_ref[ref]}"' for ref in sorted(self.by_ref)]
        header = "# Written by `mtg-judge wiki fingerprint`, once the pages have been checked against these rules."
        return "\n".join([header, f"edition = {self.edition}", "", "[rules]", *lines, ""])


def stored_fingerprints() -> Fingerprints:
    stored = resources.read_toml(FINGERPRINTS_FILE)
    return Fingerprints(stored["edition"], stored["rules"])


def fingerprint(entry: Entry) -> str:
    """Blind to punctuation, layout and the numbers of cross-references."""
    wording = re.sub(r"\d{3}\.\d+[a-z]{0,2}\b|(?<=rule )\d{3}\b", "", entry.en.lower())
    return hashlib.sha256("".join(re.findall("[a-z0-9]", wording)).encode()).hexdigest()[:10]


def cited_rules(page: Page) -> list[str]:
    return [ref for ref in page.all_refs() if document_of(ref) in _FINGERPRINTED]


def take_fingerprints(pages: Iterable[Page], library: Library, edition: date) -> Fingerprints:
    entries = (library.entry(ref) for page in pages for ref in cited_rules(page))
    return Fingerprints(edition, {entry.ref: fingerprint(entry) for entry in entries if entry})


class Follower:
    """Finds, in the installed library, the rules that were cited by another edition's numbers."""

    def __init__(self, library: Library, fingerprints: Fingerprints) -> None:
        self._library = library
        self._fingerprints = fingerprints
        self._by_wording: dict[Document, dict[str, list[str]]] = {}

    def follow_page(self, page: Page) -> Page:
        found = {ref: self.follow(ref) for ref in cited_rules(page)}
        if all(today == ref and same for ref, (today, same) in found.items()):
            return page
        shown = {*page.rules, *page.linked_refs()}
        reworded = tuple(dict.fromkeys(today for ref, (today, same) in found.items() if not same and ref in shown))
        return replace(page.retargeted(lambda ref: found[ref][0] if ref in found else ref), reworded=reworded)

    def follow(self, ref: str) -> tuple[str, bool]:
        """The rule's number today, and whether its wording is the same. A rule that is gone keeps its number."""
        stored, document = self._fingerprints.by_ref.get(ref), document_of(ref)
        if stored is None or not self._is_installed(document):
            return ref, True
        if document is Document.CR and self._has_lineage():
            today = self._library.follow(ref, self._fingerprints.edition)
            return (today, self._fingerprint_of(today) == stored) if today else (ref, False)
        if self._fingerprint_of(ref) == stored:
            return ref, True
        same_wording = self._wordings(document).get(stored, [])
        return (same_wording[0], True) if len(same_wording) == 1 else (ref, False)

    def _is_installed(self, document: Document) -> bool:
        name = Document.CR if document is Document.GLOSSARY else document
        return any(source.document == name and source.language == "en" for source in self._library.sources())

    def _has_lineage(self) -> bool:
        """Whether the library can trace rules from the pages' edition to the one in force."""
        in_force, cited = source_date(self._library, "CR"), self._fingerprints.edition
        return in_force is not None and cited < in_force and cited in self._library.editions()

    def _fingerprint_of(self, ref: str) -> str | None:
        entry = self._library.entry(ref)
        return fingerprint(entry) if entry else None

    def _wordings(self, document: Document) -> dict[str, list[str]]:
        if document not in self._by_wording:
            refs = defaultdict(list)
            for entry in self._walk(self._library.top_level(document)):
                refs[fingerprint(entry)].append(entry.ref)
            self._by_wording[document] = refs
        return self._by_wording[document]

    def _walk(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            yield entry
            yield from self._walk(self._library.children(entry.ref))
