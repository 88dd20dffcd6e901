"""Extracted text put back into a line a paragraph, with no page numbers.

Extractors differ: some leave a blank line between paragraphs and some do not, some keep the indentation, and
some write a list's bullets ahead of all its items. What they share is that a wrapped line is full.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from judge_core.documents.policy import shapes
from judge_core.documents.policy.shapes import BULLET, SENTENCE_END, squeeze
from judge_core.documents.policy.tables import read_aligned_tables, read_known_tables, unfold_columns

_PAGE_BREAK = "\f"
_PAGE_NUMBER = re.compile(r"(?i)\s*(?:page )?(\d{1,3})(?: of \d{1,3})?\s*")
_BARE_NUMBER = re.compile(r"(?m)(?<!^[\dA-Z]\.\n)^ *(\d{1,2}\.(?:\d{1,2}\.?)?|[A-Z]\.) *\n\s*(?=[A-Z][^.])")
_BARE_MARKERS = re.compile(rf"{BULLET}(?: {BULLET})*|[\dA-Z]\.")
_BARE_PENALTY = re.compile(rf"(?m)^( *\d\.\d{{1,2}}\.? [^\n]*—[^\n]*?) *\n\s*({shapes.PENALTIES}) *$")
_SPLIT_ORDINAL = re.compile(r"(?<=\d)\n(?=(?:st|nd|rd|th)\b)")
_WIDE_ROW = re.compile(r"(?m)^ *[A-Z][a-z]+(?: \S+){1,4}(?: {3,}\S+(?: \S+){0,4}){2,}(?= *$)")
_OPEN_ENDED = re.compile(r"(?:[,—|]|\b(?:an?|and|the|of|or))$")
# Rough widths of the documents' typeface, in ems. Anything else is half an em, and other capitals 0.68.
_WIDTHS = {
    character: width
    for characters, width in {
        " .,": 0.25, "ijlt:;/": 0.28, "frI()-‘’!": 0.33, "sJ": 0.39, "acez?“”": 0.44,
        "w": 0.72, "m": 0.78, "MW—™": 0.95,
    }.items()
    for character in characters
}  # fmt: skip
_INDENTED_ITEM = 0.9  # The share of a full line that is left beside an item's bullet.
_TWO_LINES = 1.25  # pdftotext drops a hyphen that ends a line, and runs the next line on.
_COLUMN = (0.33, 0.5)  # The shares between which a line of a list in two columns is full.


def unwrap(text: str) -> list[str]:
    """A line for each paragraph, heading, item or table row; a row has tabs between its cells."""
    pages = _pages(shapes.plain(text))
    if _keeps_layout(pages):
        pages = [unfold_columns(page) for page in pages]
    text = f"\n{_PAGE_BREAK}\n".join("\n".join(page).strip("\n") for page in pages)
    text = _BARE_PENALTY.sub(r"\1 \2", _BARE_NUMBER.sub(r"\1 ", _with_numbers(_SPLIT_ORDINAL.sub("", text))))
    text = _with_tables(text, _keeps_layout(pages))
    joiner = _Joiner(_Page.measure(text.split("\n")))
    for line in text.split("\n"):
        joiner.add(line)
    return joiner.paragraphs


def _with_numbers(text: str) -> str:
    """Moves a section's number that came out early down to its title, which the contents give."""
    for number, title in re.findall(r"(?m)^(\d{1,2}\.\d{1,2}) (.+?) ?\.{5}", text):
        apart = rf"(?m)^{re.escape(number)}\n((?:.*\n){{0,80}}?)(?={re.escape(title)}$)"
        text = re.sub(apart, rf"\g<1>{number} ", text, count=1)
    return text


def _keeps_layout(pages: list[list[str]]) -> bool:
    lines = [line for page in pages for line in page if line.strip()]
    return sum(line.startswith("    ") for line in lines) > len(lines) / 10


def _with_tables(text: str, keeps_layout: bool) -> str:
    appendices = [found.start() for found in re.finditer(r"(?mi)^ *appendix A ?[—–-][^.\n]*$", text)]
    start = appendices[-1] if appendices else len(text)
    body, rest = _WIDE_ROW.sub(_as_row, text[:start]), read_known_tables(text[start:], keeps_layout)
    if keeps_layout:
        return body + "\n".join(read_aligned_tables(rest.split("\n")))
    return body + re.sub(r"(?m)^(?=[^•\n]{3,80}$)(.*\w.*[^.\s]) {2,}(?=\S)", _as_row, rest)


def _as_row(found: re.Match[str]) -> str:
    return re.sub(r" {2,}", "\t", found[0].lstrip())


def _pages(text: str) -> list[list[str]]:
    """The lines of each page, without its number or a running head or foot."""
    text = re.sub(r"\r\n?", "\n", text).replace("\t", "  ")
    if _PAGE_BREAK not in text:
        text = _mark_pages(text.split("\n"))
    pages = [page.split("\n") for page in text.split(_PAGE_BREAK)]
    edges = [_edges(page) for page in pages]
    seen = Counter(shape for page, edge in zip(pages, edges, strict=True) for shape in {_shape(page[i]) for i in edge})
    running = {shape for shape, count in seen.items() if count > max(3, len(pages) / 2)}
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True), 1):
        for position in edge:
            found = _PAGE_NUMBER.fullmatch(page[position])
            if abs(int(found[1]) - number) <= 2 if found else number > 1 and _shape(page[position]) in running:
                page[position] = ""
    return [[line if line.strip() else "" for line in page] for page in pages]


def _shape(line: str) -> str:
    return re.sub(r"\d+", "#", squeeze(line))


def _edges(page: list[str]) -> set[int]:
    printed = [position for position, line in enumerate(page) if line.strip()]
    return {*printed[:1], *printed[-1:]}


def _mark_pages(lines: list[str]) -> str:
    """With no form feeds, a page starts at each number that stands alone and continues the count."""
    page = 0
    for position, line in enumerate(lines):
        found = _PAGE_NUMBER.fullmatch(line)
        if found and page < int(found[1]) <= page + 2:
            page = int(found[1])
            lines[position] = _PAGE_BREAK
    return "\n".join(lines)


def _width(text: str) -> float:
    return sum(_WIDTHS.get(character) or (0.68 if character.isupper() else 0.5) for character in text)


@dataclass(frozen=True, slots=True)
class _Page:
    """How this extractor wrote the document."""

    width: float
    spaces_paragraphs: bool  # A blank line follows each paragraph.
    marks_wraps: bool  # A wrapped line ends in a space.
    hyphenated: dict[str, str]  # The document's hyphenated words, by how each looks with one hyphen dropped.

    @staticmethod
    def measure(lines: list[str]) -> "_Page":
        pairs = [(line, after) for line, after in pairwise(lines) if len(line) > 50]
        wrapped = [line for line, after in pairs if after.lstrip()[:1].islower()]
        widths = sorted(_width(squeeze(line)) for line in wrapped)
        ends = [after for line, after in pairs if SENTENCE_END.search(line.rstrip())]
        return _Page(
            width=widths[len(widths) * 4 // 5] if widths else float("inf"),
            spaces_paragraphs=sum(not after for after in ends) > len(ends) / 2,
            marks_wraps=sum(line.endswith(" ") for line in wrapped) > len(wrapped) * 0.8,
            hyphenated={
                word[: hyphen.start()] + word[hyphen.end() :]: word
                for word in re.findall(r"[A-Za-z]+(?:-[A-Za-z]+)+", " ".join(lines))
                for hyphen in re.finditer("-", word)
            },
        )


@dataclass(slots=True)
class _Joiner:
    page: _Page
    paragraphs: list[str] = field(default_factory=list)
    last: str = ""  # The line before, as it was written.
    gap: str | None = None  # The blank line or page break since then.
    loose_markers: list[str] = field(default_factory=list)  # Bullets and labels that wait for their items.

    def add(self, line: str) -> None:
        text = line if "\t" in line else squeeze(line)
        if not text:
            self.gap = self.gap if self.gap == _PAGE_BREAK else line
            return
        if _BARE_MARKERS.fullmatch(text):
            self.loose_markers += text.split()
            return
        if _width(text) > _TWO_LINES * self.page.width:
            text = re.sub(r"[\w-]+", lambda word: self.page.hyphenated.get(word[0], word[0]), text)
        if self.paragraphs and self._goes_on(text):
            is_hyphenated = re.search(r"\w[-–/]$", self.paragraphs[-1])
            self.paragraphs[-1] += text if is_hyphenated else f" {text}"
        else:
            self._begin(text)
        self.last, self.gap = line, None

    def _begin(self, text: str) -> None:
        if shapes.heading_key(text) or "\t" in text or text.endswith(":"):
            self.loose_markers.clear()
        if self.loose_markers and not text.startswith(BULLET):
            text = f"{self.loose_markers.pop(0)} {text}"
        self.paragraphs.append(text)

    def _goes_on(self, text: str) -> bool:
        last = squeeze(self.last)
        if "\t" in self.last + text or text.startswith(BULLET) or _stands_alone(last) or _stands_alone(text):
            return False
        is_finished = SENTENCE_END.search(last) is not None
        if not is_finished and (text[0].islower() or _OPEN_ENDED.search(last)):
            return True
        if shapes.LEAD_IN.match(text) or shapes.LEGAL_NOTICE.match(text) or self.gap == "":
            return False
        if shapes.LABEL.match(text) and (is_finished or shapes.LABEL.match(self.paragraphs[-1])):
            return False
        return self._was_wrapped(last, text, is_finished)

    def _was_wrapped(self, last: str, text: str, is_finished: bool) -> bool:
        """Whether the next word would not have fitted on the last line."""
        is_item = self.paragraphs[-1].startswith(BULLET) or shapes.LABEL.match(self.paragraphs[-1])
        filled = _width(f"{last} {text.split()[0]}") / self.page.width
        filled -= filled > _TWO_LINES
        room = _INDENTED_ITEM if is_item else 1
        if not is_finished:
            is_narrow = max(_width(last), _width(text)) < _COLUMN[1] * self.page.width and not text.endswith(":")
            in_column = last.startswith(BULLET) and is_narrow and filled > _COLUMN[0] and not self.gap
            return filled > 0.85 * room or in_column or bool(is_item and text[0] == "(")
        is_heading = _width(text) < self.page.width / 2 and not SENTENCE_END.search(text)
        if self.gap or is_heading or (self.page.marks_wraps and self.last[-1] != " "):
            return False
        if self.page.spaces_paragraphs:
            return filled > 0.85 * room
        return filled > (1 if self.loose_markers else room) + (0 if self.page.marks_wraps else 0.02)


def _stands_alone(line: str) -> bool:
    return bool(shapes.heading_key(line) or shapes.part_named(line) or shapes.listed_heading(line))
