from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_core.documents.model import ParagraphKind
from judge_core.documents.policy.reader import read_policy
from judge_core.documents.policy.unwrap import unwrap
from judge_core.errors import InputError
from tests.support import policy_files as files


def read(text):
    return read_policy(text.encode())


def blocks(policy, key):
    return next([(block.kind, block.text) for block in s.blocks] for s in policy.sections if s.key == key)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (files.mtr_text().encode(), ("MTR", "en", date(2026, 2, 27))),
        (files.mtr_text("3 March 2027").encode(), ("MTR", "en", date(2027, 3, 3))),
        (files.pdf_of(files.ipg_text()), ("IPG", "en", date(2024, 9, 23))),
        (files.jar_html("Sept. 2nd, 2025").encode(), ("JAR", "en", date(2025, 9, 2))),
        (files.mtr_markdown().encode(), ("MTR", "zh", date(2025, 7, 26))),
        (files.ipg_markdown().encode("gb18030"), ("IPG", "zh", date(2024, 9, 23))),
    ],
    ids=["text", "day first", "pdf", "html", "markdown", "gb18030"],
)
def test_a_document_is_known_by_its_content(data, expected):
    policy = read_policy(data)
    assert (policy.document, policy.language, policy.date) == expected


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"Tournament Rules\nBring sleeves and be on time.\n",
        b"<html><body><p>Sign in to read the Infraction Procedure Guide</p></body></html>",
        files.pdf_of("A menu for the lunch break, with soup, noodles, dumplings and a pot of tea."),
    ],
    ids=["empty", "image", "notes", "login page", "other pdf"],
)
def test_other_files_are_not_claimed(data):
    assert read_policy(data) is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (files.encrypted_pdf(), "encrypted"),
        (files.scanned_pdf(), "scanned"),
        (files.pdf_of(files.ipg_text())[:-900], "cut short"),
        (b"%PDF-1.4 nonsense %%EOF", "damaged"),
        (files.pdf_of("\f" * 501), "over 500 pages"),
        (files.mtr_text("soon").encode(), "when it takes effect"),
        (files.jar_html().partition("<h2>Serious")[0].encode(), "JAR Serious Problems is missing"),
        (files.ipg_markdown().partition("## 3.1")[0].encode(), "IPG 3.1 is missing"),
    ],
    ids=["encrypted", "scanned", "half a pdf", "damaged", "huge", "undated", "half a page", "half a translation"],
)
def test_an_unusable_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_policy(data)


def test_lists_and_tables_are_whole_and_nothing_else_is_kept():
    mtr = read(files.mtr_text())
    assert [section.key for section in mtr.sections] == [
        "Introduction", "1", "1.1", "2", "2.3", "2.4", "2.6", "3", "3.16", "Appendix A", "Appendix B",
    ]  # fmt: skip
    assert blocks(mtr, "1.1")[1:3] == [(ParagraphKind.ITEM, "Head Judge"), (ParagraphKind.ITEM, "Scorekeeper")]
    assert blocks(mtr, "2.3")[2] == (ParagraphKind.TEXT, "2. Each player draws a hand and may take mulligans.")
    assert blocks(mtr, "Appendix B")[1:] == [
        (ParagraphKind.TABLE, "Cards remaining in pack\tTime allotted\n3 cards\t9 seconds\n2 cards\t4 seconds"),
        (ParagraphKind.TEXT, "A round lasts 45 minutes."),
    ]


def test_the_jar_is_divided_by_its_headings():
    jar = read(files.jar_html())
    assert blocks(jar, "Introduction") == [
        (ParagraphKind.TEXT, "A friendly event is judged by teaching, and seldom by penalties.")
    ]
    assert blocks(jar, "Common Issues")[2] == (ParagraphKind.HEADING, "A player draws too many cards")


def test_contents_need_no_dots():
    assert read(files.mtr_text().replace("." * 30, "")) == read(files.mtr_text())


def test_a_running_head_is_dropped():
    headed = files.mtr_text(page_length=9).replace("\f", "Invented Games Ltd\n\f")
    assert read(headed).sections[:-1] == read(files.mtr_text()).sections[:-1]


def test_bullets_that_come_out_ahead_of_their_items_find_them():
    assert unwrap("Bring these:\n•\n•\n\nSleeves\nDice\n\nThen sit down.") == [
        "Bring these:", "• Sleeves", "• Dice", "Then sit down.",
    ]  # fmt: skip


def test_a_table_that_comes_out_by_columns_is_put_into_rows():
    text = "Appendix A—Levels\nProgram\nPub Night\nGrand Final\n\nRules Enforcement Level\nRegular\nProfessional\n"
    assert unwrap(text)[1:] == ["Program\tRules Enforcement Level", "Pub Night\tRegular", "Grand Final\tProfessional"]


@given(
    width=st.integers(90, 115),
    page_length=st.integers(12, 60),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    form_feed=st.sampled_from(["\f", ""]),
)
def test_the_layout_and_the_encoding_change_nothing(width, page_length, line_end, encoding, form_feed):
    text = files.mtr_text(width=width, page_length=page_length).replace("\n", line_end).replace("\f", form_feed)
    assert read_policy(text.encode(encoding)) == read(files.mtr_text())


@given(st.sampled_from([files.mtr_text(), files.ipg_text()]), st.floats(0.05, 0.9))
def test_part_of_a_text_is_never_taken_for_the_document(text, share):
    with pytest.raises(InputError, match="cut short"):
        read(text[: int(len(text) * share)])


@given(
    st.sampled_from([files.mtr_text(), files.ipg_text(), files.jar_html(), files.ipg_markdown()]),
    st.lists(st.tuples(st.integers(0, 6000), st.text("\n\f\t •.1A|>*#—中", max_size=6)), max_size=8),
)
def test_a_damaged_text_is_read_or_refused_and_never_crashes(paired, text, damage):
    for position, noise in damage:
        text = text[:position] + noise + text[position + 3 :]
    try:
        policy = read(text)
    except InputError:
        return
    if policy:
        entries = paired(files.ipg_text(), text) if policy.language == "zh" else paired(text, files.ipg_markdown())
        assert entries
