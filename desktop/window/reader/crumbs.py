"""The path from a document down to the open rule."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from desktop.window.context import Context
from desktop.window.places import Place, read_place
from desktop.window.rich_text import join, tag

_SEPARATOR = "  ›  "


class Crumbs(QLabel):
    def __init__(self, context: Context) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText)
        self._context = context
        self._path: Sequence[tuple[str, Place]] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.linkActivated.connect(self._open)
        context.look_changed.connect(self._fit)

    def show_path(self, path: Sequence[tuple[str, Place]]) -> None:
        self._path = path
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Where room is short, the upper levels keep only their numbers."""
        names = [name for name, _ in self._path]
        for number in range(len(names)):
            if (
                self.fontMetrics().horizontalAdvance(_SEPARATOR.join(names)) > self.width()
                and names[number][0].isdigit()
            ):
                names[number] = names[number].split()[0]
        style = f"text-decoration:none;color:{self._context.theme.colour('accent').name()}"
        links = (
            tag("a", name, href=place.href, style=style) for name, (_, place) in zip(names, self._path, strict=True)
        )
        self.setText(join(links, _SEPARATOR.replace(" ", "\u00a0")))

    def _open(self, href: str) -> None:
        if place := read_place(href):
            self._context.open_place(place)
