"""What a line of a policy document looks like: a heading, an item, a contents line, a date, the legal notice."""

import re
from datetime import date

from judge_core.documents.model import Penalty
from judge_core.documents.policy.model import conventions
from judge_core.text import MONTHS

_MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_DATES = [re.compile(rf"(?i)\b{order},? (?P<year>\d{{4}})\b") for order in (f"{_MONTH} {_DAY}", f"{_DAY} {_MONTH}")]

PENALTIES = "|".join([*Penalty, "None"])
BULLET = "•"
LABEL = re.compile(r"(?:\d{1,2}|[A-Z])\. (?=\S)")
NUMBERED_HEADING = re.compile(r"(?P<key>\d{1,2}\.\d{1,2}|\d{1,2}(?=\.))\.? ?(?P<title>[A-Z][^.]{2,100})")
APPENDIX_HEADING = re.compile(r"(?i:appendix) (?P<letter>[A-Z]) ?[—–-]+ ?(?P<title>[A-Z][^.]{2,100})")
_CONTENTS_LINE = re.compile(r"(?P<heading>.*?)(?P<leader> ?(?:[.…] ?){5,} ?| )\d{1,3}")
LEGAL_NOTICE = re.compile(r"All trademarks are|(?:™ (?:&|and) )?© ?\d{4}")
SENTENCE_END = re.compile(r"[.:!?][)”’\"']*$")
# Paragraphs that announce themselves, the entries of a list of changes among them.
LEAD_IN = re.compile(r"(?:Upgrade|Downgrade|Example|Note|Exception|Appendix [A-Z]|\d{1,2}\.\d{1,2}): ")

_OTHER_BULLETS = re.compile(r"(?m)(?:^|(?<=\s))[●▪◦·\uf000-\uf0ff]")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff\x00\x01\x03-\x08\x0e-\x1f]")
_LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "\u00a0": " "})


def plain(text: str) -> str:
    """Text without the marks that extraction leaves. PDFium writes a hyphen that ends a line as U+FFFE or U+0002."""
    text = _INVISIBLE.sub("", text.translate(_LIGATURES))
    return _OTHER_BULLETS.sub(BULLET, re.sub("[\ufffe\x02]", "-", text))


def squeeze(text: str) -> str:
    return " ".join(text.split())


def find_date(text: str) -> date | None:
    for pattern in _DATES:
        if found := pattern.search(text):
            try:
                return date(int(found["year"]), MONTHS.index(found["month"].lower()) + 1, int(found["day"]))
            except ValueError:
                return None
    return None


def heading_key(line: str) -> str | None:
    """The section that a line would open, going by its shape alone."""
    if found := APPENDIX_HEADING.fullmatch(line):
        return f"Appendix {found['letter']}"
    found = NUMBERED_HEADING.fullmatch(line)
    return found["key"] if found and _is_title_case(found["title"]) else None


def listed_heading(line: str) -> str | None:
    """The heading that a line of the contents lists, with or without dots up to its page number."""
    found = _CONTENTS_LINE.fullmatch(line)
    return found["heading"] if found and (found["leader"].strip() or heading_key(found["heading"])) else None


def _is_title_case(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > 4]
    return 2 * sum(word[0].islower() for word in long_words) < max(len(long_words), 1)


def part_named(heading: str) -> str | None:
    """The part of an infraction that a heading opens: `definition`, `examples`, `philosophy` or `remedy`."""
    name = heading.rstrip(":").title()
    return next((part for part, names in conventions()["parts"].items() if name in names), None)
