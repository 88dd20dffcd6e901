import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from desktop.notebook.database import NotebookError
from judge_core.documents.model import Penalty
from judge_core.i18n import msg
from judge_core.rel import Rel

TAB, ENTER, DOWN, UP = Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Down, Qt.Key.Key_Up


@pytest.fixture
def page(window, press, type_in):
    press("Alt+L")
    type_in("Winter Open", TAB, TAB, TAB)
    return window.centre.current()


@pytest.fixture
def enter(page, type_in):
    return lambda player, infraction: type_in(player, TAB, "7", TAB, infraction, ENTER)


@pytest.fixture
def logged(context):
    return lambda: [(each.player, each.ref, each.penalty) for each in context.notebook.penalties.all()]


@pytest.mark.parametrize("typed", ["3.1", "3。1", "ipg 3.1", "tardi", "迟到", "遲到", "晚到"])
def test_an_entry_by_keyboard_gets_the_infractions_penalty(page, enter, logged, typed):
    enter("牌手甲", typed)
    assert logged() == [("牌手甲", "IPG 3.1", Penalty.GAME_LOSS)]
    assert page.notice.text().startswith("Saved")
    assert (page.form.player.text(), page.form.player.hasFocus()) == ("", True)


def test_an_unclear_infraction_is_never_guessed(page, enter, type_in, logged):
    enter("Player One", "unsporting")
    assert (logged(), "Choose one infraction" in page.form.problem.text()) == ([], True)
    type_in(DOWN, DOWN, ENTER)
    assert logged() == [("Player One", "IPG 4.2", Penalty.MATCH_LOSS)]


@pytest.mark.parametrize(("keys", "penalty"), [([ENTER], Penalty.GAME_LOSS), ([TAB, ENTER], Penalty.WARNING)])
def test_an_upgrade_is_pointed_out_before_the_entry_is_saved(page, enter, type_in, logged, keys, penalty):
    for _ in range(3):
        enter("Player One", "GRV")
    advice = page.form.advice.toPlainText()
    assert len(logged()) == 2
    assert (advice.count("round 1 · table 7"), "third or subsequent Warning" in advice) == (2, True)
    type_in(*keys)
    assert logged()[2] == ("Player One", "IPG 2.5", penalty)


def test_on_a_small_screen_the_choice_comes_into_sight(page, window, enter, qtbot):
    window.resize(910, 480)
    for _ in range(3):
        enter("Player One", "GRV")
    qtbot.waitUntil(lambda: not page.form.choices[0].visibleRegion().isEmpty())
    assert window.height() == 480


def test_a_look_alike_is_a_question_whose_default_accuses_nobody(page, enter, type_in, logged):
    enter("牌手甲", "slow")
    enter("牌手乙", "slow")
    assert "same person" in page.form.advice.toPlainText()
    assert "Game Loss" not in page.form.advice.toPlainText()
    type_in(ENTER)
    assert logged()[1] == ("牌手乙", "IPG 3.3", Penalty.WARNING)


def test_a_look_alike_counts_once_the_judge_says_so(page, enter, type_in, logged):
    enter("Player One", "slow")
    enter("Playr One", "slow")
    type_in(TAB, ENTER, ENTER, ENTER)
    assert logged()[1] == ("Player One", "IPG 3.3", Penalty.GAME_LOSS)


def test_regular_rel_gets_no_ipg_advice_and_the_judges_own_words(page, context, enter, logged):
    enter("Player One", "slow")
    context.change_settings(rel=Rel.REGULAR)
    enter("Player One", "slow")
    assert logged()[1] == ("Player One", "", Penalty.NONE)
    assert "does not apply" in page.standing.text()


def test_completion_stays_in_the_window_and_waits_to_be_chosen(page, enter, type_in):
    enter("牌手甲", "grv")
    type_in("牌")
    assert (page.form.player.text(), QApplication.activePopupWidget()) == ("牌", None)
    QApplication.sendEvent(page.form.player, QInputMethodEvent("shou", []))
    type_in(DOWN, ENTER)
    assert (page.form.player.text(), page.form.problem.text()) == ("牌", "")
    type_in("手", DOWN)
    assert page.form.player.text() == "牌手甲"
    type_in(UP)
    assert page.form.player.text() == "牌手"


def test_editing_replaces_the_entry_and_returns_to_the_round(page, enter, type_in, logged):
    enter("Player One", "slow")
    page.form.round.setValue(4)
    page.table.setFocus()
    type_in(ENTER)
    assert (page.form.round.value(), page.form.advice.isVisible()) == (1, False)
    type_in(" Jr", ENTER)
    assert (logged(), page.form.round.value()) == ([("Player One Jr", "IPG 3.3", Penalty.WARNING)], 4)


def test_a_deletion_can_be_undone(page, context, enter, press, logged):
    enter("Player One", "slow")
    before = context.notebook.penalties.all()
    page.table.setFocus()
    press("Del")
    assert logged() == []
    press("Ctrl+Z")
    assert context.notebook.penalties.all() == before


def test_the_filter_decides_what_is_listed_and_exported(page, enter, press, save_as):
    enter("=牌手甲", "slow")
    enter("Visitor", "grv")
    page.form.event_name.setText("Side event")
    assert page.model.entries == []
    page.all_events.setChecked(True)
    page.filter.setText("游戏进行过慢")
    path = save_as("log.csv")
    press("Ctrl+S")
    rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert [row[4] for row in rows] == ["Player", "'=牌手甲"]


def test_the_occasion_is_remembered_and_questioned_on_another_day(page, context, enter, restart):
    page.form.round.setValue(6)
    enter("Player One", "slow")
    state = context.notebook.state
    state.save("penalty_log", state.load("penalty_log") | {"date": "2020-01-01"})
    again = restart().window.centre.current()
    assert again.form.occasion == {"event": "Winter Open", "day": 1, "round": 6}
    assert "2020-01-01" in again.standing.text()


def test_an_entry_that_cannot_be_written_stays_in_the_form(page, context, enter, monkeypatch):
    def full(entry):
        raise NotebookError(msg("disk full"))

    monkeypatch.setattr(context.notebook.penalties, "save", full)
    enter("Player One", "slow")
    assert (page.notice.text(), page.form.player.text()) == ("Not saved: disk full", "Player One")
