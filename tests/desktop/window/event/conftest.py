import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QFileDialog


@pytest.fixture
def type_in(qtbot, settle):
    """Types where the focus is: text as an input method commits it, and keys as keys."""

    def type_in(*strokes):
        for stroke in strokes:
            if isinstance(stroke, Qt.Key):
                qtbot.keyClick(QApplication.focusWidget(), stroke)
            else:
                event = QInputMethodEvent()
                event.setCommitString(stroke)
                QApplication.sendEvent(QApplication.focusWidget(), event)
            QApplication.processEvents()
            settle()

    return type_in


@pytest.fixture
def save_as(tmp_path, monkeypatch):
    """Answers the next dialog that asks where to save."""

    def save_as(name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(tmp_path / name), ""))
        return tmp_path / name

    return save_as


@pytest.fixture
def restart(app, start):
    def restart():
        app.window.close()
        app.close()
        return start()

    return restart
