"""Keeping Python itself from holding up the UI thread, or holding on to memory."""

import gc
import sys
from threading import Thread

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

_GIL_TURN_SECONDS = 0.001  # Shorter than Python's own, so that a busy job holds up the UI thread less.
_YOUNG_OBJECTS = 5000
_NEVER = 2**31 - 1
_START_MILLISECONDS = 500
_AWAY_MILLISECONDS = 10_000
_TRIM_MILLISECONDS = 5000


class Interpreter(QObject):
    """A full garbage collection stops every thread for long, so it waits until the judge is in another program."""

    def __init__(self, application: QApplication, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_GIL_TURN_SECONDS)
        QTimer.singleShot(_START_MILLISECONDS, self, _collect_only_the_young)
        self._away = QTimer(self, interval=_AWAY_MILLISECONDS, singleShot=True)
        self._away.timeout.connect(lambda: gc.collect())
        application.applicationStateChanged.connect(self._follow)
        if sys.platform == "linux":
            trimming = QTimer(self, interval=_TRIM_MILLISECONDS)
            trimming.timeout.connect(lambda: Thread(target=_return_free_memory, daemon=True).start())
            trimming.start()

    def _follow(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive:
            self._away.stop()
        else:
            self._away.start()


def _collect_only_the_young() -> None:
    gc.freeze()
    gc.unfreeze()  # Together they count all that the start made as old, without looking at it.
    gc.set_threshold(_YOUNG_OBJECTS, 1, _NEVER)


def _return_free_memory() -> None:
    """glibc keeps what each job's thread has freed, which adds up over a day."""
    import ctypes

    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
