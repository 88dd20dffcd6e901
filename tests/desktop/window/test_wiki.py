import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage

TREE = """---
kind: decision_tree
title: Late players
---
It depends on the clock.

### 1. Is the player seated?

- Seated -> Nothing happens.
- Absent -> 2

### 2. For ten minutes?

- Longer -> Call the head judge, see [[CR 100.1]].
- Shorter -> Wait a little.
"""


@pytest.fixture
def pages(tmp_path, context, settle):
    def pages(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.md").write_text(text, encoding="utf-8")
        context.change_settings(pages_folder=str(tmp_path))
        settle()
        return [page.ref for page in context.library.wiki().pages() if page.origin == "user"]

    return pages


def test_a_tree_is_clicked_through_to_an_outcome(pages, read, window, click, press, qtbot, settle):
    text = read(*pages(late=TREE))
    view = window.centre.reader.view
    assert "Your own page" in text
    assert "ten minutes" not in text
    click(view, "Absent")
    view.setFocus()
    qtbot.keyClick(view, "1")
    settle()
    assert "Call the head judge" in view.toPlainText()
    press("Alt+Left")
    assert "Call the head judge" not in view.toPlainText()
    click(view, "Show the whole tree")
    assert "Wait a little" in view.toPlainText()


def test_a_page_of_ours_is_labelled(read, context):
    page = next(page for page in context.library.wiki().pages() if page.origin == "bundled")
    assert "Model-written and unofficial" in read(page.ref)


def test_markup_in_a_users_page_stays_text(pages, read, window):
    written = ['<img src="file:///a.png">', "![b](file:///b.png)", "[c](http://localhost/)", "<b>d</b>"]
    text = read(*pages(odd="\n\n".join(written)))
    assert all(each in text for each in written)
    html = window.centre.reader.view.toHtml()
    assert "<img" not in html
    assert "href=" not in html


def test_a_view_loads_no_file(window, tmp_path):
    picture = QImage(40, 40, QImage.Format.Format_RGB32)
    picture.save(str(tmp_path / "a.png"))
    assert window.cards.view.document().resource(2, QUrl.fromLocalFile(tmp_path / "a.png")).width() == 1


def test_a_malformed_page_is_reported(pages, read):
    pages(broken="---\nkind: decision_tree\n---\nNo steps.")
    text = read("page:home")
    assert "Pages that were skipped: 1" in text
    assert "broken" in text
