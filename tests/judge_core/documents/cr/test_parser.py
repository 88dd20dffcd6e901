import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_core.decoding import decode_text
from judge_core.documents.cr.parser import looks_like_cr, parse_cr
from judge_core.errors import InputError
from tests.support.cr_files import TRANSLATED, cr_text

TEXTS = {language: cr_text(TRANSLATED, language) for language in ("en", "zh")}
languages = st.sampled_from(["en", "zh"])


def items(text):
    return {item.ref: item for item in parse_cr(text).items}


@pytest.mark.parametrize("language", TEXTS)
def test_the_text_gives_its_language_and_date(language):
    parsed = parse_cr(TEXTS[language])
    assert (parsed.language, parsed.date) == (language, TRANSLATED)


def test_structure():
    found = items(TEXTS["en"])
    assert [found[ref].title for ref in ("CR 7", "CR 702", "CR 702.3", "CR 704.5")] == [
        *("Additional Rules", "Keyword Abilities", "Trample", None)
    ]
    assert len(found["CR 100.2"].paragraphs) == 3
    assert len(found["glossary:Exile"].paragraphs) == 2


@pytest.mark.parametrize(
    ("clean", "untidy"),
    [
        ("100.1a A", "100.1a. A"),
        ("100.2. E", "100.2.E"),
        ("100.2. E", "100.2 E"),
        ("cards.\nA smaller", "cards.\u2028\xa0\xa0 A smaller"),
        ("Exile\n1. A", "Exile1. A"),
        ("702.2.\n\nExile", "702.2.\nExile"),
        ("\n\n", "\n\xa0\n"),
        ("\n", "\n\n"),
    ],
)
def test_slips_of_layout_change_nothing(clean, untidy):
    assert clean in TEXTS["en"]
    assert parse_cr(TEXTS["en"].replace(clean, untidy)) == parse_cr(TEXTS["en"])


@given(
    languages,
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]),
    st.sampled_from(["\n", "\r\n", "\r", " \n"]),
)
def test_a_file_saved_again_is_the_same(language, encoding, line_end):
    saved = decode_text(TEXTS[language].replace("\n", line_end).encode(encoding))
    assert looks_like_cr(saved)
    assert parse_cr(saved) == parse_cr(TEXTS[language])


@given(languages, st.floats(0.03, 0.97))
def test_either_half_of_a_file_is_refused(language, share):
    data = TEXTS[language].encode()
    cut = int(len(data) * share)
    assert looks_like_cr(decode_text(data[:cut]))
    for half in (data[:cut], data[cut:]):
        with pytest.raises(InputError, match="incomplete"):
            parse_cr(decode_text(half))


def test_a_hole_in_the_middle_is_refused():
    text = TEXTS["en"]
    with pytest.raises(InputError, match="rule 605 is missing"):
        parse_cr(text[: text.rindex("605. Mana")] + text[text.rindex("7. Additional") :])


def test_a_run_of_lost_subrules_is_refused_but_one_skipped_letter_is_not():
    assert "CR 702.3c" in items(TEXTS["en"].replace("702.3b", "702.3c"))
    assert "CR 702.2e" in items(TEXTS["en"].replace("702.2a", "702.2e"))
    with pytest.raises(InputError, match=r"rule 702\.3d is missing"):
        parse_cr(TEXTS["en"].replace("702.3b", "702.3e"))


def test_a_block_of_zeros_is_damage():
    with pytest.raises(InputError, match="damaged"):
        parse_cr(decode_text(TEXTS["en"].encode().replace(b"seats exactly", bytes(13))))


def test_the_introduction_is_kept():
    assert [items(text)["CR Introduction"].text for text in TEXTS.values()] == ["Invented for tests.", "为测试而编写。"]


@given(st.lists(st.text("abc ,“”{}+/", min_size=1).map(lambda words: f"Say {' '.join(words.split())}."), min_size=1))
def test_no_paragraph_is_lost(paragraphs):
    text = TEXTS["en"].replace("A duel seats exactly two people.", "\n".join(paragraphs))
    assert items(text)["CR 100.1a"].paragraphs == tuple(paragraphs)


@given(languages, st.data())
def test_shuffled_lines_are_read_or_refused_by_name(language, data):
    lines = TEXTS[language].split("\n")
    start = data.draw(st.integers(0, len(lines)))
    lines[start : start + 30] = data.draw(st.permutations(lines[start : start + 30]))
    try:
        outcome = parse_cr("\n".join(lines)).language
    except InputError as error:
        outcome = str(error)
    assert outcome == language or "incomplete" in outcome


def test_other_text_is_not_taken_for_the_rules():
    assert not looks_like_cr("<html>Log in to read the Magic: The Gathering Comprehensive Rules</html>")
