"""Rich text in the rows of a list."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QTextDocument, QTextOption
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from desktop.window.context import Context
from desktop.window.rich_text import Html, tag

_PADDING = 7

Index = QModelIndex | QPersistentModelIndex


class ItemPainter(QStyledItemDelegate):
    """A heading on one line, and its detail on two. `describe` gives both for a row's number."""

    def __init__(self, context: Context, view: QListView, describe: Callable[[int], tuple[Html, Html]]) -> None:
        super().__init__(view)
        self._selection = view.selectionModel()  # The option says so too, but QStyle's flags are slow to load.
        self._context = context
        self._describe = describe

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 3 * self._line_height(option) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (heading, detail), line = self._describe(index.row()), self._line_height(option)
        if self._selection.isSelected(index):
            painter.fillRect(option.rect, self._context.theme.colour("accent_soft"))
        area = QRectF(option.rect).adjusted(12, _PADDING, -8, -_PADDING)
        self._draw(painter, option, heading, area.adjusted(0, 0, 0, -2 * line), wrap=False)
        self._draw(painter, option, detail, area.adjusted(0, line, 0, 0), wrap=True)

    def _line_height(self, option: QStyleOptionViewItem) -> int:
        return round(option.font.pixelSize() * 1.5)

    def _draw(self, painter: QPainter, option: QStyleOptionViewItem, html: Html, area: QRectF, wrap: bool) -> None:
        document = QTextDocument(documentMargin=0, defaultStyleSheet=self._context.theme.text_css)
        document.setDefaultFont(option.font)
        if not wrap:
            document.setDefaultTextOption(_unwrapped())
        document.setHtml(
            tag("div", html, style=f"line-height:{self._line_height(option)}px;-qt-line-height-type:fixed")
        )
        document.setTextWidth(area.width())
        painter.save()
        painter.setClipRect(area.adjusted(0, 0, 0, 1))
        painter.translate(area.topLeft())
        document.documentLayout().draw(painter, QAbstractTextDocumentLayout.PaintContext())
        painter.restore()


def _unwrapped() -> QTextOption:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    return option
