"""The wiki as the installed library sees it, cached so that a start need not parse every page."""

import hashlib
import os
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

import resources
from index.cache import read_cache, write_cache
from judge_core.documents.citations import Follower
from judge_core.documents.wiki.collection import Wiki
from judge_core.documents.wiki.files import PageFile, bundled_files, read_pages, user_files
from judge_core.documents.wiki.fingerprints import FINGERPRINTS_FILE, follow_page, stored_fingerprints
from judge_core.documents.wiki.keyword_pages import keyword_pages
from judge_core.documents.wiki.model import Choice, Origin, Page, PageKind, Route, Step
from judge_core.i18n import Bilingual
from judge_core.library import Library
from judge_core.version import VERSION

FORMAT_VERSION = 1
_CACHE = "wiki-pages"


def load_wiki(library: Library, pages_folder: Path | str | None = None) -> Wiki:
    """Our pages, with their citations following the installed rules; the keywords' pages; and the user's."""
    ours = bundled_files()
    editions = repr([(source.document, source.language, source.date) for source in library.sources()])
    key = _key(f"{FORMAT_VERSION} {VERSION} {editions} {resources.read_text(FINGERPRINTS_FILE)}", ours)
    pages = _cached_pages(key)
    if pages is None:
        fingerprints, follower = stored_fingerprints(), Follower(library)
        pages = [follow_page(page, fingerprints, follower) for page in read_pages(ours)[0]]
        pages += keyword_pages(library, pages)
        write_cache(_CACHE, key, {"pages": [astuple(page) for page in pages]})
    if not pages_folder:
        return Wiki(pages, key=key)
    theirs, unreadable = user_files(Path(pages_folder).expanduser())
    own_pages, malformed = read_pages(theirs)
    return Wiki(pages + own_pages, unreadable + malformed, _key(key, theirs))


def _key(context: str, files: list[PageFile]) -> str:
    digest = hashlib.sha256(context.encode())
    for file in files:
        digest.update(os.fsencode(file.name) + b"\0" + file.content + b"\0")
    return digest.hexdigest()[:16]


def _cached_pages(key: str) -> list[Page] | None:
    with suppress(ValueError, TypeError, LookupError):
        if stored := read_cache(_CACHE, key):
            return [_page(*fields) for fields in stored["pages"]]
    return None


def _page(name: str, kind: str, origin: str, title: Any, *lists: Any) -> Page:
    blocks, steps, aliases, rules, routes, reworded = lists
    return Page(
        name,
        PageKind(kind),
        Origin(origin),
        Bilingual(*title),
        tuple(Bilingual(*block) for block in blocks),
        tuple(_step(*step) for step in steps),
        tuple(aliases),
        tuple(rules),
        tuple(Route(tuple(asks), tuple(oracle), tuple(refs), weight) for asks, oracle, refs, weight in routes),
        tuple(reworded),
    )


def _step(number: int, question: Any, notes: Any, choices: Any) -> Step:
    return Step(
        number,
        Bilingual(*question),
        tuple(Bilingual(*note) for note in notes),
        tuple(Choice(Bilingual(*label), step, outcome and Bilingual(*outcome)) for label, step, outcome in choices),
    )
