"""Finding page files, ours and the user's."""

import os
from pathlib import Path
from typing import NamedTuple

import resources
from judge_core.documents.wiki.contents import Origin, Problem
from judge_core.i18n import msg

FINGERPRINTS_FILE = "wiki/fingerprints.toml"
USER_PREFIX = "user/"
MAX_PAGE_BYTES = 500_000
MAX_USER_PAGES = 2_000


class PageFile(NamedTuple):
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
