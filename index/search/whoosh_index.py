"""The documents' full-text index on disk. Opening it unpickles it, so it is only ever built on this machine."""

import json
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from index.search.passage_file import PassageFile, write_passages
from index.search.passages import Passage
from index.search.text_index import Postings, TextIndex, outline, passage_terms
from index.search.whoosh_import import prepare_whoosh

_FIELD = "terms"
_WRITER_MEGABYTES = 24  # Whoosh sorts on disk beyond this, which it underestimates by half.
_OUTLINE = "outline.json"
_PASSAGES = "passages.sqlite"


def write_index(folder: Path, passages: Sequence[Passage]) -> None:
    from whoosh import fields
    from whoosh.filedb.filestore import FileStorage

    folder.mkdir()
    terms = [passage_terms(passage) for passage in passages]
    writer = (
        FileStorage(str(folder))
        .create_index(fields.Schema(**{_FIELD: fields.KEYWORD()}))
        .writer(limitmb=_WRITER_MEGABYTES)
    )
    for english, chinese in terms:
        # Given a list, Whoosh takes the terms as they are. It numbers the passages in this order.
        writer.add_document(**{_FIELD: english + chinese})
    writer.commit()
    (folder / _OUTLINE).write_text(json.dumps(outline(passages, terms), ensure_ascii=False), encoding="utf-8")
    write_passages(folder / _PASSAGES, passages)


def open_index(folder: Path, guard: Callable[[], AbstractContextManager[None]]) -> TextIndex:
    """`guard` is entered around every read, to tell what a failure means."""
    lock = threading.Lock()  # A reader serves one thread at a time.

    @cache
    def reader() -> Any:
        from whoosh.filedb.filestore import FileStorage

        # It would copy whatever it maps, and so hold the index in memory twice.
        return FileStorage(str(folder), supports_mmap=False, readonly=True).open_index().reader()

    def postings(term: str) -> Postings:
        prepare_whoosh()  # Only now, as a search for Chinese or for a number needs none of Whoosh.
        from whoosh.reading import TermNotFound

        numbers: list[int] = []
        counts: list[float] = []
        with lock, guard():
            try:
                matcher = reader().postings(_FIELD, term)
            except TermNotFound:
                return numbers, counts
            while matcher.is_active():
                numbers.append(matcher.id())
                counts.append(matcher.weight())
                matcher.next()
        return numbers, counts

    file = PassageFile(folder / _PASSAGES, guard)
    with guard():
        return TextIndex(json.loads((folder / _OUTLINE).read_bytes()), postings, file.passage, file.folded)
