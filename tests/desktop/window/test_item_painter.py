from PySide6.QtGui import QTextDocument


def last_drawn(window):
    window.side.results.list.grab()
    return window.side.results.list.itemDelegate().findChild(QTextDocument).toPlainText()


def test_a_hit_that_does_not_fit_ends_in_an_ellipsis(window, settle):
    window.top_bar.search_box.setText("714.4")
    settle()
    hit = window.side.results.hits[0]
    window.side.results.list.model().removeRows(1, len(window.side.results.hits) - 1)
    window.side.setFixedWidth(230)
    cut = last_drawn(window)
    assert cut.endswith("…")
    assert len(cut) < len(hit.snippet.text)
    assert hit.snippet.text.startswith(cut.removesuffix("…"))
