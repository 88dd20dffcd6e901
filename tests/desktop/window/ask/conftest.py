import pytest
from PySide6.QtWidgets import QWidget

from tests.support import model_server

server, chosen_server = model_server.server, model_server.chosen_server


@pytest.fixture
def place(qtbot):
    """Shows a widget as part of a window, whose size does not follow it."""
    window = QWidget()
    window.resize(600, 700)
    window.show()

    def place(widget):
        widget.setParent(window)
        widget.resize(window.size())
        widget.show()
        return widget

    yield place
    window.close()
    window.deleteLater()
