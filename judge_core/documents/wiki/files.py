"""Finding page files, ours and the user's, and reading them into pages."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import resources
from judge_core.decoding import decode_text
from judge_core.documents.refs import Document, split_ref
from judge_core.documents.wiki.collection import Problem
from judge_core.documents.wiki.model import Origin, Page
from judge_core.errors import InputError
from judge_core.i18n import msg

USER_PREFIX = "user/"
MAX_PAGE_BYTES = 500_000
MAX_USER_PAGES = 2_000


@dataclass(frozen=True, slots=True)
class PageFile:
    name: str
    path: str  # As shown in a report.
    origin: Origin
    content: bytes


def bundled_files() -> list[PageFile]:
    folders = (folder for folder in resources.locate("wiki").iterdir() if folder.is_dir())
    files = [
        PageFile(file.name.removesuffix(".md"), f"{folder.name}/{file.name}", Origin.BUNDLED, file.read_bytes())
        for folder in folders
        for file in folder.iterdir()
        if file.name.endswith(".md")
    ]
    return sorted(files, key=lambda file: file.path)


def user_files(folder: Path) -> tuple[list[PageFile], list[Problem]]:
    """Every Markdown file below a folder, except in hidden ones such as Obsidian's own."""
    if not folder.is_dir():
        return [], [Problem(str(folder), msg("the folder does not exist"))]
    files: list[PageFile] = []
    problems: list[Problem] = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names) if _is_markdown(name)):
            if len(files) == MAX_USER_PAGES:
                reason = msg("only the first {limit} pages are read", limit=MAX_USER_PAGES)
                return files, [*problems, Problem(str(folder), reason)]
            try:
                with path.open("rb") as file:
                    content = file.read(MAX_PAGE_BYTES + 1)
            except OSError as error:
                problems.append(Problem(str(path), msg("it cannot be read: {reason}", reason=error.strerror)))
                continue
            name = USER_PREFIX + path.relative_to(folder).with_suffix("").as_posix()
            files.append(PageFile(name, str(path), Origin.USER, content))
    return files, problems


def _is_markdown(file_name: str) -> bool:
    return file_name.lower().endswith((".md", ".markdown")) and not file_name.startswith(".")


def read_pages(files: Iterable[PageFile]) -> tuple[list[Page], list[Problem]]:
    """The pages that can be read, and a problem for each file that cannot."""
    from judge_core.documents.wiki.parser import parse_page  # Imports YAML, which a cached wiki does not need.

    pages: dict[str, Page] = {}
    problems = []
    for file in files:
        try:
            if len(file.content) > MAX_PAGE_BYTES:
                raise InputError(msg("it is larger than {limit} kB", limit=MAX_PAGE_BYTES // 1000))
            if file.name in pages:
                raise InputError(msg("another page has the same name"))
            pages[file.name] = parse_page(file.name, decode_text(file.content), file.origin)
        except InputError as error:
            problems.append(Problem(file.path, error.message))
    return _link_user_pages(list(pages.values())), problems


def _link_user_pages(pages: list[Page]) -> list[Page]:
    """Point a user's `[[Note#Heading]]` at their own page of that name, as Obsidian would."""
    own: dict[str, str] = {}
    for page in pages:
        if page.origin is Origin.USER:
            for name in (page.name.removeprefix(USER_PREFIX), page.name.rpartition("/")[2], *page.aliases):
                own.setdefault(name.casefold(), page.ref)

    def own_page(ref: str) -> str:
        document, key = split_ref(ref)
        return own.get(key.partition("#")[0].casefold(), ref) if document is Document.WIKI else ref

    return [page.retargeted(own_page) if page.origin is Origin.USER else page for page in pages]
