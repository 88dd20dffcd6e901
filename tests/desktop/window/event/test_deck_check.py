import pypdfium2
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

LIST = "4 Cinder Dart\n烬火镖×1\n2 Thought Stumble\n2 Velmar\n51 Mountain\n\n1 Meadow Ox\n"
SPACE = Qt.Key.Key_Space


@pytest.fixture
def page(window, press, settle):
    press("Alt+D")
    page = window.centre.current()
    page.format.setCurrentIndex(page.format.findText("Modern", Qt.MatchFlag.MatchStartsWith))
    settle()
    return page


@pytest.fixture
def paste(page, settle):
    def paste(text):
        QGuiApplication.clipboard().setText(text)
        page.list.selectAll()
        page.list.paste()
        settle()

    return paste


def text_of(pdf):
    return " ".join(pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range().split())


def codes(page):
    return {finding.code for finding in page.report.findings}


def test_findings_link_their_rule_and_give_the_datas_date(page, paste, click, context):
    paste(LIST)
    assert codes(page) == {"too_many_copies", "banned", "ambiguous_card"}
    assert "2026-07-03" in page.view.toPlainText()
    click(page.view, "MTR 6.4")
    assert context.open_ref == "MTR 6.4"


def test_a_name_is_chosen_by_the_judge_and_only_for_this_list(page, paste, click):
    paste(LIST)
    click(page.view, "Tide")
    assert "ambiguous_card" not in codes(page)
    assert "You chose Velmar, Tide Scholar" in page.view.toPlainText()
    paste(LIST)
    assert "ambiguous_card" in codes(page)


def test_typing_outdates_the_report_until_it_is_checked_again(page, paste, type_in, qtbot):
    paste("59 Mountain\n")
    page.list.insertPlainText("1 Meadow Ox")
    assert page.report is None
    qtbot.waitUntil(lambda: page.report is not None)
    assert (page.report.main, codes(page)) == (60, set())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_dropped_file_is_read_in_its_encoding(page, tmp_path, settle, encoding):
    path = tmp_path / "套牌.txt"
    path.write_bytes("4 烬火镖\r\n56 山脉\r\n".encode(encoding))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    settle()
    assert (page.report.main, codes(page)) == (60, set())


def test_what_is_refused_leaves_the_list_as_it_was(page, paste, tmp_path, settle):
    paste(LIST)
    paste("1 Mountain\n" * 2001)
    assert "too long" in page.notice.text()
    page.open_file(tmp_path / "missing.txt")
    settle()
    assert ("missing.txt" in page.notice.text(), page.list.toPlainText()) == (True, LIST)


def test_ticks_survive_a_restart_but_not_another_list(page, paste, press, type_in, restart, qtbot):
    paste("4 Cinder Dart\n2 Meadow Ox\n54 Mountain")
    press("Alt+S")
    type_in(SPACE, SPACE)
    assert page.sheet.progress == (6, 60)
    again = restart().window.centre.current()
    assert (again.sheet.progress, again.report.format.key) == ((6, 60), "modern")
    again.list.list_given.emit("4 Cinder Dart")
    qtbot.waitUntil(lambda: again.sheet.progress == (0, 4))


def test_the_pdf_holds_the_sheet_and_markup_stays_text(page, paste, press, save_as):
    paste("4 Cinder Dart\n2 Not &amp; Here")
    assert "Not &amp; Here" in page.view.toPlainText()
    path = save_as("sheet.pdf")
    press("Alt+G")
    text = text_of(path)
    assert [words for words in ("Cinder Dart", "Not &amp; Here", "2026-07-03") if words not in text] == []


def test_printing_sends_the_sheet_to_the_chosen_printer(page, paste, press, tmp_path, monkeypatch):
    def choose(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return True

    monkeypatch.setattr("PySide6.QtPrintSupport.QPrintDialog.exec", choose)
    paste(LIST)
    press("Alt+Y")
    assert "Meadow Ox" in text_of(tmp_path / "printed.pdf")


def test_a_file_that_cannot_be_written_is_reported(page, paste, press, save_as):
    paste(LIST)
    save_as("sheet.pdf").mkdir()
    press("Alt+G")
    assert "could not be written" in page.notice.text()


def test_with_no_card_data_no_list_is_called_legal(start, qtbot):
    app = start()
    app.window.open_page("deck")
    page = app.window.centre.current()
    page.list.list_given.emit("60 Mountain")
    qtbot.waitUntil(lambda: "No card data" in page.view.toPlainText())
    assert page.report is None
