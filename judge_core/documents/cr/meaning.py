"""Whether a new wording says something new."""

from collections.abc import Iterable

from judge_core.documents.cr.wording import words_of


def alters_meaning(before: str, after: str, renamings: Iterable[object] = ()) -> bool:
    return words_of(before) != words_of(after)
