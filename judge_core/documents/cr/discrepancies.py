"""Slips of a translation that code can see."""

from judge_core.documents.cr.marks import marks_of
from judge_core.i18n import Message, msg


def find_discrepancy(en: str, zh: str) -> Message | None:
    """A mark that stands in place of another. One that is only left out or added is no fault."""
    ours, theirs = marks_of(en), marks_of(zh)
    for english, chinese in (
        (ours.references, theirs.references),
        (ours.symbols, theirs.symbols),
        (ours.figures, theirs.figures),
    ):
        if english - chinese and chinese - english:
            return msg(
                "The Chinese has {chinese} where the English that it translates has {english}.",
                chinese=", ".join(sorted(chinese - english)),
                english=", ".join(sorted(english - chinese)),
            )
    return None
