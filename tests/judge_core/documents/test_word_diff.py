from hypothesis import given
from hypothesis import strategies as st

from judge_core.documents.word_diff import Edit, word_diff


def changed(before, after):
    return [(piece.edit, piece.text.strip()) for piece in word_diff(before, after) if piece.edit is not Edit.KEPT]


def test_added_words_are_one_piece():
    assert changed("A Saga is gone.", "A Saga with no story is gone.") == [(Edit.ADDED, "with no story")]


def test_numbers_and_modifiers_change_whole():
    assert [text for _, text in changed("+1/+1, rule 701.18a.", "+1/+2, rule 701.22a.")] == [
        *("+1/+1", "+1/+2", "701.18a", "701.22a")
    ]


def test_the_style_of_quotes_is_no_change():
    assert changed('It can\'t "fly."', "It can’t “fly.”") == []


@given(st.text(max_size=40), st.text(max_size=40))
def test_the_new_text_is_kept_exactly(before, after):
    assert "".join(piece.text for piece in word_diff(before, after) if piece.edit is not Edit.REMOVED) == after


def test_a_long_list_shows_only_the_names_it_gained():
    names = [f"Kind{number}" for number in range(500)]
    gained = [*names[:7], "Otter", *names[7:400], "Yeti", *names[400:]]
    pieces = changed(", ".join(names), ", ".join(gained))
    assert [(edit, text.strip(", ")) for edit, text in pieces] == [(Edit.ADDED, "Otter"), (Edit.ADDED, "Yeti")]
