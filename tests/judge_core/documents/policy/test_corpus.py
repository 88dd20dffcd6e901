"""The real documents, and the text that extractors make of them."""

import re
import shutil
import subprocess

import pytest

from judge_core.documents.model import ParagraphKind, Translation
from judge_core.documents.policy import pdf
from judge_core.documents.policy.infractions import read_infractions
from judge_core.documents.policy.reader import read_policy

PDFS = {
    "corpus/policy/MTG_IPG_2024Sep23_EN.pdf": ("2024-09-23", 28),
    "corpus/policy/MTG_MTR_2025_Apr_21_EN.pdf": ("2025-04-21", 87),
    "corpus/policy/mtg_jar_4.pdf": ("2014-09-26", 0),
    "samples/documents/ipg-2021-02-05.pdf": ("2021-02-05", 28),
    "samples/documents/mtr-2021-07-23.pdf": ("2021-07-23", 86),
}


@pytest.fixture(scope="module")
def ipg(corpus, paired):
    return paired(*((corpus / "policy" / name).read_bytes() for name in ("MTG_IPG_2024Sep23_EN.pdf", "AIPG_2025.md")))


@pytest.fixture(scope="module")
def mtr(corpus, paired):
    return paired(*((corpus / "policy" / name).read_bytes() for name in ("MTR_2026-02-27.txt", "AMTR_2025.md")))


def extractions(path):
    with pdf.open_pdf(path.read_bytes()) as opened:
        yield pdf.page_text(opened).encode()
    if shutil.which("pdftotext"):
        for options in ([], ["-layout"]):
            yield subprocess.run(["pdftotext", *options, path, "-"], capture_output=True, check=True).stdout


def texts(policy):
    return [block.text for section in policy.sections for block in section.blocks]


@pytest.mark.parametrize("name", PDFS)
def test_a_pdf_and_its_extracted_text_give_the_same_document(samples, name):
    path = samples.parent / name
    tagged = read_policy(path.read_bytes())
    assert (str(tagged.date), sum("." in section.key for section in tagged.sections)) == PDFS[name]
    assert not [text for text in texts(tagged) if text[0].islower() or text.isdigit() or "....." in text]
    for data in extractions(path):
        extracted = read_policy(data)
        assert [(s.key, s.title) for s in extracted.sections] == [(s.key, s.title) for s in tagged.sections]
        letters = [re.sub(r"\W", "", "".join(texts(policy))) for policy in (extracted, tagged)]
        assert abs(len(letters[0]) - len(letters[1])) < len(letters[1]) / 500
        assert len(set(texts(extracted)) & set(texts(tagged))) > 0.8 * len(set(texts(tagged)))


def test_the_jar_is_read_from_a_web_page(samples, paired):
    entries = paired((samples / "documents" / "jar-2019-01-21.html").read_bytes())
    assert sum(p.kind is ParagraphKind.HEADING for p in entries["JAR Common Issues"].paragraphs) == 5


def test_the_mtr_has_its_subsections_and_tables(mtr):
    assert sum("." in ref for ref in mtr) == 87
    tables = [p.en for ref in mtr if "Appendix" in ref for p in mtr[ref].paragraphs if p.kind is ParagraphKind.TABLE]
    assert len(tables) == 6
    assert all(len({row.count("\t") for row in table.split("\n")}) == 1 for table in tables)


def test_the_infractions_agree_with_the_quick_reference(ipg):
    infractions = read_infractions(ipg.values())
    rows = ipg["IPG Appendix A"].en.replace("\tNone", "\tNo Penalty").split("\n")
    assert len(infractions) == 23
    assert all(f"{each.name.en}\t{each.penalty}" in rows for each in infractions)
    assert all(each.definition and each.examples and each.name.zh for each in infractions)
    assert [each.ref for each in infractions if each.downgrades] == ["IPG 3.1", "IPG 3.2"]


def test_most_paragraphs_are_translated_and_hold_no_markup(ipg, mtr):
    for entries, least in ((ipg, 0.99), (mtr, 0.92)):
        numbered = [p for ref, entry in entries.items() if ref[4].isdigit() for p in entry.paragraphs]
        assert sum(p.zh is not None for p in numbered) >= least * len(numbered)
        assert all((p.zh is None) == (p.translation is Translation.MISSING) for p in numbered)
        assert not [ref for ref, entry in entries.items() if re.search(r"\]\(|\*\*|<br|\\\.|^>", entry.zh or "")]
        assert all(entry.zh for ref, entry in entries.items() if "Appendix" in ref)


def test_commentary_without_its_mark_is_not_policy(ipg, mtr):
    assert "欲知更多" not in mtr["MTR 3.2"].zh
    assert "暗码" in ipg["IPG 2.1"].zh
    assert any("three questions" in note.en for p in ipg["IPG 2.1"].paragraphs for note in p.commentary)
