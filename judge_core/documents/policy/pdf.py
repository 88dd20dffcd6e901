"""A PDF's text. The official files are tagged, and their tags say exactly where paragraphs and cells end."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from judge_core.documents.policy.shapes import BULLET, LABEL, plain, squeeze
from judge_core.errors import InputError
from judge_core.i18n import msg

MOST_PAGES = 500
_LEAST_LETTERS_A_PAGE = 40
_LEAST_TAGGED_SHARE = 0.97
_BLOCK_TAG = re.compile(r"P|H\d?|LI|TOCI|Title|Caption")
_UNTAGGED = -1


@contextmanager
def open_pdf(data: bytes) -> Iterator[Any]:
    damaged = InputError(msg("The PDF is cut short or damaged. Download it again."))
    # PDFium quietly repairs some half files, which would pass for shorter documents.
    if b"%%EOF" not in data.rstrip(b"\0")[-1024:]:
        raise damaged
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > MOST_PAGES:
                raise InputError(msg("The PDF has over {most} pages, so it is no policy document.", most=MOST_PAGES))
            yield pdf
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(msg("The PDF is encrypted. Use the official file, which has no password.")) from error
        raise damaged from error


def page_text(pdf: Any) -> str:
    """Every line as it is printed, with a form feed between pages."""
    text = "\n\f".join(page.get_textpage().get_text_range() for page in pdf)
    if sum(map(str.isalpha, text)) < _LEAST_LETTERS_A_PAGE * len(pdf):
        raise InputError(msg("The PDF is scanned: it holds pictures of pages and no text. Use the official file."))
    return text


def tagged_lines(pdf: Any) -> list[str] | None:
    """A line for each paragraph or table row, with tabs between cells. None where the tags do not cover the text."""
    lines: list[str] = []
    printed = 0
    for page in pdf:
        texts = _marked_text(page)
        printed += sum(map(_letters, texts.values()))
        tree = pdfium.FPDF_StructTree_GetForPage(page)
        if not tree:
            continue
        try:
            for position in range(pdfium.FPDF_StructTree_CountChildren(tree)):
                if root := pdfium.FPDF_StructTree_GetChildAtIndex(tree, position):
                    _add_blocks(root, texts, lines)
        finally:
            pdfium.FPDF_StructTree_Close(tree)
    return lines if sum(map(_letters, lines)) >= _LEAST_TAGGED_SHARE * printed else None


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _marked_text(page: Any) -> dict[int, str]:
    """A page's text by marked-content id. Page numbers and running heads have none."""
    text_page = page.get_textpage()
    handle = text_page.raw
    characters: dict[int, list[str]] = defaultdict(list)
    mark = _UNTAGGED
    for position in range(text_page.count_chars()):
        character = chr(pdfium.FPDFText_GetUnicode(handle, position))
        # PDFium infers most spaces, and those belong to no object.
        if not character.isspace():
            owner = pdfium.FPDFText_GetTextObject(handle, position)
            mark = pdfium.FPDFPageObj_GetMarkedContentID(owner) if owner else _UNTAGGED
        characters[mark].append(character)
    return {mark: "".join(run) for mark, run in characters.items()}


def _tag(element: Any) -> str:
    buffer = ctypes.create_string_buffer(128)
    pdfium.FPDF_StructElement_GetType(element, buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def _children(element: Any) -> list[Any]:
    positions = range(pdfium.FPDF_StructElement_CountChildren(element))
    return [child for position in positions if (child := pdfium.FPDF_StructElement_GetChildAtIndex(element, position))]


def _marks(element: Any) -> Iterator[int | None]:
    """The content below an element, in order; None for what is on another page."""
    for position in range(pdfium.FPDF_StructElement_CountChildren(element)):
        if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, position):
            yield from _marks(child)
        else:
            mark = pdfium.FPDF_StructElement_GetChildMarkedContentID(element, position)
            yield None if mark == _UNTAGGED else mark


def _text(element: Any, texts: dict[int, str]) -> str:
    text = "".join(texts.get(mark, "") for mark in _marks(element) if mark is not None)
    return squeeze(re.sub(r"(?<=\w[-–])\r\n", "", plain(text)).replace(BULLET, f" {BULLET} "))


def _add_blocks(element: Any, texts: dict[int, str], lines: list[str]) -> None:
    tag = _tag(element)
    if tag == "TR":
        cells = [_text(cell, texts) for cell in _children(element)]
        if any(cells):
            lines.append("\t".join(cells) + ("\t" if len(cells) == 1 else ""))
    elif not _BLOCK_TAG.fullmatch(tag):
        for child in _children(element):
            _add_blocks(child, texts, lines)
    elif text := _text(element, texts):
        began_on_earlier_page = next(_marks(element)) is None
        is_item = text.startswith(BULLET) or LABEL.match(text)
        if lines and not is_item and (began_on_earlier_page or text[0].islower()):
            lines[-1] += f" {text}"
        else:
            lines.append(text)
