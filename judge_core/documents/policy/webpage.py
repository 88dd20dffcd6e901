"""The paragraphs of a policy document that was saved as a web page."""

from html.parser import HTMLParser

from judge_core.documents.policy.shapes import BULLET, plain, squeeze

_BLOCKS = {"p", "div", "li", "tr", "ul", "ol", "table", "header", "body", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"script", "style", "title", "nav"}
_OPENERS = {"li": f"{BULLET} ", "br": " "}


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden |= tag in _UNSEEN
        if tag in _BLOCKS and self.lines[-1].strip() != BULLET:
            self.lines.append("")
        self.lines[-1] += _OPENERS.get(tag, "")

    def handle_endtag(self, tag: str) -> None:
        self._hidden &= tag not in _UNSEEN
        if tag in _BLOCKS:
            self.lines.append("")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.lines[-1] += data


def webpage_lines(html: str) -> list[str]:
    parser = _Paragraphs()
    parser.feed(html)
    parser.close()
    return [text for line in parser.lines if (text := squeeze(plain(line)))]
