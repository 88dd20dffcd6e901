from judge_core.documents.qualifiers import find_qualifiers


def counterparts(en, zh):
    return [(en[slice(*each.en)], each.zh and zh[slice(*each.zh)]) for each in find_qualifiers(en, zh)]


def test_each_qualifier_finds_its_counterpart():
    assert counterparts("Unless it is tapped, you may pick up to two.", "除非它已横置，你可以选择至多两个。") == [
        *(("Unless", "除非"), ("may", "可以"), ("up to", "至多"))
    ]


def test_repeats_pair_in_order():
    zh = "你必须攻击，且对手必须阻挡。"
    assert [each.zh for each in find_qualifiers("You must attack, and they must block.", zh)] == [(1, 3), (9, 11)]


def test_a_qualifier_without_a_counterpart_asks_for_a_check():
    (found,) = find_qualifiers("A Saga with one or more chapters ends.", "具有章节的传纪会结束。")
    assert (found.phrase, found.zh, found.check) == ("with one or more", None, True)


def test_nothing_is_checked_without_chinese():
    assert [each.check for each in find_qualifiers("You can’t.", None)] == [False]


def test_parts_of_other_words_are_not_qualifiers():
    assert counterparts("Mayhem may reach.", "疯乱异能不可以。") == [("may", None)]


def test_a_character_inside_another_word_is_no_counterpart():
    for en, zh in (
        ("It may trigger.", "该异能触发。"),
        ("Any step except that.", "清除步骤。"),
        ("Only it.", "这只生物。"),
    ):
        assert [each.check for each in find_qualifiers(en, zh)] == [True]
