"""The pieces of a report, and their form as plain text. Any `str` among them is text and never markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "info", "good", "warn", "bad"]
Style = Literal["text", "lead", "heading", "caption", "label", "quote"]


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    ref: str
    quotes: tuple[str, ...] = ()  # To light when it opens.
    history: bool = False
    aside: bool = False  # Only of use where it can be clicked.


@dataclass(frozen=True, slots=True)
class Action:
    """Something that the judge can do about the question. Plain text leaves it out."""

    name: str
    label: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class Choice(Action):
    """An action whose label is worth reading in itself, so plain text lists it."""


@dataclass(frozen=True, slots=True)
class Badge:
    words: str
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Rewording:
    before: str
    after: str
    labels: tuple[str, str]
    foremost: bool  # Worth the room for both wordings in full.


Part = str | Link | Action | Badge | Rewording


@dataclass(frozen=True, slots=True)
class Line:
    parts: tuple[Part, ...]
    style: Style = "text"


@dataclass(frozen=True, slots=True)
class Section:
    lines: Sequence[Line]
    tone: Tone | None = None  # Set in a tinted box.


def line(*parts: Part | None, style: Style = "text") -> Line:
    """The parts that there are, with a space between each two."""
    spaced = [each for part in parts if part for each in (" ", part)]
    return Line(tuple(spaced[1:]), style)


def plain_text(sections: Iterable[Section]) -> str:
    texts = ("\n".join(filter(None, map(_plain_line, section.lines))) for section in sections)
    return "\n\n".join(filter(None, texts))


def _plain_line(each: Line) -> str:
    text = "".join(map(_plain_part, each.parts)).strip()
    return "  " + text.replace("\n", "\n  ") if each.style == "quote" else text


def _plain_part(part: Part) -> str:
    match part:
        case Link():
            return "" if part.aside else part.label
        case Choice():
            return f"- {part.label}"
        case Action():
            return ""
        case Badge():
            return f"[{part.words}]"
        case Rewording():
            return f"{part.labels[0]} {part.before}\n{part.labels[1]} {part.after}"
    return part
