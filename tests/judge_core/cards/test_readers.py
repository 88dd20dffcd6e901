import bz2
import gzip
import json
import lzma
from datetime import date

import pytest

from judge_core.cards.readers import streams
from judge_core.cards.readers.files import CardFileKind, identify
from judge_core.errors import InputError
from tests.support.card_files import atomic_cards, scryfall_card, scryfall_ruling, write_card_files, write_scryfall


def saved(folder, content):
    (folder / "file").write_bytes(content)
    return folder / "file"


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress, bz2.compress, b"\xef\xbb\xbf".__add__])
def test_atomic_cards_are_known_and_dated_however_packed(tmp_path, pack):
    found = identify(saved(tmp_path, pack(atomic_cards())))
    assert (found.kind, found.date) == (CardFileKind.MTGJSON, date(2026, 7, 3))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress])
def test_a_file_cut_short_is_an_error(tmp_path, pack):
    content = pack(atomic_cards())
    with pytest.raises(InputError, match="cut short"):
        identify(saved(tmp_path, content[:-200]))


def test_a_chinese_archive_cut_short_is_an_error(tmp_path):
    archive = write_card_files(tmp_path)[1]
    with pytest.raises(InputError, match="cut short"):
        identify(saved(tmp_path, archive.read_bytes()[:-20]))


def test_expansion_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "MAX_EXPANDED", streams.MEGABYTE)
    with pytest.raises(InputError, match="past the limit of 1 MB"):
        identify(saved(tmp_path, gzip.compress(atomic_cards() + b" " * 2 * streams.MEGABYTE)))


@pytest.mark.parametrize("content", [b"", b"<html>Log in</html>", b'{"data": {"date": "2026-01-01"}}', b"\x1f\x8bxx"])
def test_other_files_are_not_card_data(tmp_path, content):
    assert identify(saved(tmp_path, content)) is None


def test_scryfall_files_are_dated_by_their_stamp_or_else_their_content(tmp_path):
    path = write_scryfall(tmp_path / "x", [scryfall_ruling("A", "2025-03-04", "One\u2028line.")])
    assert (identify(path).kind, identify(path).date) == (CardFileKind.SCRYFALL_RULINGS, date(2025, 3, 4))
    assert identify(path, "rulings-20250731210300.jsonl.gz").date == date(2025, 7, 31)
    assert identify(path, "backup-2020-01-01.gz").date == date(2025, 3, 4)
    array = saved(tmp_path, json.dumps([scryfall_card("A")], indent=1).encode())
    assert identify(array).kind is CardFileKind.SCRYFALL_CARDS


def test_the_real_scryfall_sample(samples):
    found = identify(samples / "cards/scryfall-cards-sample-2024.jsonl.gz")
    assert (found.kind, found.date.year) == (CardFileKind.SCRYFALL_CARDS, 2024)
