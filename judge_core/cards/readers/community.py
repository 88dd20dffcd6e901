"""The community's Chinese for cards and rulings: the magic-cards-zhs archive, or a file taken out of it."""

import json
import re
import tarfile
from collections.abc import Iterator
from datetime import UTC, date, datetime
from io import BufferedReader
from itertools import chain
from typing import Any, BinaryIO, cast

from judge_core.cards.model import ChineseSource
from judge_core.cards.readers.records import Translation, chinese_face, text_of
from judge_core.cards.readers.streams import drain, lines

_CARD_ROW = re.compile(rb'\s*\{(?=[^\n]*"oracle_id")[^\n]*"translated_name"\s*:')
_RULING_ROW = re.compile(rb'\s*\{(?=[^\n]*"comment")[^\n]*"translation"\s*:')
_FIRST_RELEASE = date(2020, 1, 1)  # An earlier time on a member is a packing tool's placeholder.


def looks_like_translations(head: bytes) -> bool:
    return bool(_CARD_ROW.match(head) or _RULING_ROW.match(head))


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar"


def read_rows(content: BufferedReader) -> Iterator[tuple[dict[str, Any], date | None]]:
    """Each row about a card or a ruling, with the day on which its file was packed. Nothing is unpacked to disk."""
    if not is_tar(content.peek(512)):
        yield from ((_parse(line), None) for line in lines(content))
        return
    with tarfile.open(fileobj=content, mode="r|") as archive:
        for member in archive:
            if not member.isfile():
                continue
            rows = lines(cast(BinaryIO, archive.extractfile(member)))
            first = next(rows, b"")
            if looks_like_translations(first):
                packed = datetime.fromtimestamp(member.mtime, UTC).date()
                stamp = packed if packed >= _FIRST_RELEASE else None
                yield from ((_parse(line), stamp) for line in chain([first], rows))
    drain(content)


def _parse(line: bytes) -> dict[str, Any]:
    """The publisher doubles every backslash; a copy that does not is read as it is."""
    try:
        return dict(json.loads(line.replace(b"\\\\", b"\\")))
    except ValueError:
        return dict(json.loads(line))


def prose_of(row: dict[str, Any], key: str) -> str | None:
    text = text_of(row, key)
    return text.replace("\\n", "\n") if text else None


def read_translation(row: dict[str, Any]) -> Translation | None:
    name = text_of(row, "translated_name")
    text = prose_of(row, "translated_text")
    if text:
        text = text.replace("CARDNAME", name or row["name"])
    face = chinese_face(ChineseSource.COMMUNITY, name, text_of(row, "translated_type"), text)
    listed = row.get("former_names")
    former = tuple(each for each in listed if isinstance(each, str)) if isinstance(listed, list) else ()
    return Translation(text_of(row, "oracle_id"), face, former) if face else None
