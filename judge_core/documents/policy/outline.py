"""The sections of an English policy document, from its paragraphs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from judge_core.documents.model import ParagraphKind, Penalty
from judge_core.documents.policy import shapes
from judge_core.documents.policy.model import INTRODUCTION, PENALTY_LABEL, Block, Section, conventions
from judge_core.documents.policy.shapes import BULLET, SENTENCE_END, squeeze

_WITH_PENALTY = re.compile(rf"(?P<title>.+ [—–-] .+?) ?(?:Penalty:? )?(?P<penalty>{shapes.PENALTIES})")
# The heading of a common issue may fill its line, and so be taken for the start of its paragraph.
_ISSUE_RUN_ON = re.compile(r"(A player [^.]{10,200}?[a-z)])(?<! a)(?<! an)(?<! the) ([A-Z][a-z]+ [a-z].*[.!])")
_MINOR_WORDS = {"a", "and", "for", "from", "in", "of", "the", "this", "to"}
_LONGEST_HEADING = 60


@dataclass(slots=True)
class _Draft:
    key: str
    title: str
    lines: list[str] = field(default_factory=list)


def numbered_sections(lines: Iterable[str]) -> list[Section]:
    """The MTR's or the IPG's sections. What precedes the first heading, and the contents, are left out."""
    drafts: list[_Draft] = []
    for line in lines:
        flat = squeeze(line)
        key = shapes.heading_key(flat)
        if shapes.listed_heading(flat) is not None or flat.lower() in ("contents", "table of contents"):
            continue
        if not drafts and flat.title() == INTRODUCTION:
            drafts.append(_Draft(INTRODUCTION, INTRODUCTION))
        elif key and _can_follow(drafts[-1].key if drafts else INTRODUCTION, key):
            drafts.append(_opened_by(key, flat))
        elif drafts:
            drafts[-1].lines.append(line)
    return [Section(draft.key, draft.title, _blocks(draft.lines)) for draft in drafts]


def _can_follow(previous: str, key: str) -> bool:
    """Headings count upwards, which tells them from the steps of a list and from a list of changes."""
    if key.startswith("Appendix"):
        return previous != INTRODUCTION and (not previous.startswith("Appendix") or key > previous)
    if previous.startswith("Appendix"):
        return False
    (chapter, number), (next_chapter, next_number) = _numbers(previous), _numbers(key)
    if next_chapter == chapter:
        return next_number > number
    return next_chapter == chapter + 1 and next_number <= 1 and (number > 0 or previous == INTRODUCTION)


def _numbers(key: str) -> tuple[int, int]:
    chapter, _, number = key.partition(".")
    return (0, 0) if key == INTRODUCTION else (int(chapter), int(number or 0))


def _opened_by(key: str, heading: str) -> _Draft:
    found = shapes.APPENDIX_HEADING.fullmatch(heading) or shapes.NUMBERED_HEADING.fullmatch(heading)
    title = found["title"] if found else heading
    if infraction := _WITH_PENALTY.fullmatch(title):
        penalty = Penalty.NONE if infraction["penalty"] == "None" else infraction["penalty"]
        return _Draft(key, infraction["title"], [PENALTY_LABEL + penalty])
    return _Draft(key, _without_shouting(title))


def _without_shouting(title: str) -> str:
    if not title.isupper():
        return title
    first, *others = title.lower().split()
    return " ".join([first.capitalize(), *(word if word in _MINOR_WORDS else word.capitalize() for word in others)])


def jar_sections(lines: Iterable[str]) -> list[Section]:
    """The JAR's sections, from the lines after its title and date."""
    headings = {_spelling(heading): heading for heading in conventions()["jar"]["headings"]}
    drafts = [_Draft(INTRODUCTION, INTRODUCTION)]
    for line in lines:
        heading = headings.get(_spelling(line))
        if heading is None:
            run_on = _ISSUE_RUN_ON.fullmatch(line) if drafts[-1].key == conventions()["jar"]["issues"] else None
            drafts[-1].lines += run_on.groups() if run_on else [line]
        elif all(draft.key != heading for draft in drafts):
            drafts.append(_Draft(heading, heading))
    # Each of the common issues is headed by a whole sentence with no full stop.
    return [Section(draft.key, draft.title, _blocks(draft.lines, longest_heading=200)) for draft in drafts]


def _spelling(heading: str) -> str:
    return heading.lower().replace("our", "or").rstrip(":")


def _blocks(lines: Sequence[str], longest_heading: int = _LONGEST_HEADING) -> tuple[Block, ...]:
    blocks: list[Block] = []
    heading = ""
    for line in lines:
        if shapes.LEGAL_NOTICE.match(line):
            break
        if not line.strip(f"{BULLET} \t"):
            continue
        kind = _kind(line, heading, longest_heading)
        if kind is ParagraphKind.HEADING:
            line = heading = _without_shouting(line)
        elif kind is ParagraphKind.ITEM:
            line = line.removeprefix(BULLET).strip()
        elif kind is ParagraphKind.TABLE:
            line = "\t".join(_cell(cell) for cell in line.rstrip("\t").split("\t"))
            if blocks and blocks[-1].kind is kind:
                line = f"{blocks.pop().text}\n{line}"
        blocks.append(Block(kind, line))
    return tuple(part for block in _without_false_headings(blocks) for part in _without_caption(block))


def _without_false_headings(blocks: list[Block]) -> Iterator[Block]:
    """Several bare lines in a row are a list that has no bullets."""
    for kind, group in groupby(blocks, key=lambda block: block.kind):
        run = list(group)
        is_list = kind is ParagraphKind.HEADING and len(run) > 2
        yield from (Block(ParagraphKind.TEXT, block.text) if is_list else block for block in run)


def _cell(text: str) -> str:
    return "; ".join(item for item in map(str.strip, text.split(BULLET)) if item)


def _without_caption(block: Block) -> list[Block]:
    """A table's first row must be its header, so a row that spans the top becomes a heading."""
    caption, _, rows = block.text.partition("\n")
    if block.kind is not ParagraphKind.TABLE or "\t" in caption:
        return [block]
    return [Block(ParagraphKind.HEADING, caption), *([Block(block.kind, rows)] if rows else [])]


def _kind(line: str, heading: str, longest_heading: int) -> ParagraphKind:
    if "\t" in line:
        return ParagraphKind.TABLE
    if line.startswith(BULLET):
        return ParagraphKind.ITEM
    if shapes.LABEL.match(line):
        return ParagraphKind.EXAMPLE if shapes.part_named(heading) == "examples" else ParagraphKind.TEXT
    if line.startswith("Example: "):
        return ParagraphKind.EXAMPLE
    is_bare = not SENTENCE_END.search(line) and ": " not in line and "//" not in line and line[0].isalnum()
    return ParagraphKind.HEADING if is_bare and len(line) <= longest_heading else ParagraphKind.TEXT
