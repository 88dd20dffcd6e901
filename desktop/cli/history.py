"""A change to a rule, as plain text."""

from judge_core.documents.model import Change, ChangeKind
from judge_core.documents.word_diff import Edit, word_diff
from judge_core.i18n import tr

_MARKED = {Edit.KEPT: "{}", Edit.REMOVED: "[-{}-] ", Edit.ADDED: "[+{}+] "}


def change_heading(change: Change) -> str:
    if change.kind is ChangeKind.ADDED:
        return tr("added as {ref}", ref=change.new_ref)
    if change.kind is ChangeKind.REMOVED:
        return tr("removed from the rules")
    if change.kind is ChangeKind.MOVED:
        return tr("moved from {old} to {new}", old=change.old_ref, new=change.new_ref)
    if change.old_ref != change.new_ref:
        return tr("reworded, and moved from {old} to {new}", old=change.old_ref, new=change.new_ref)
    return tr("reworded") if change.alters_meaning else tr("reworded, with the same meaning")


def marked_difference(change: Change) -> str:
    """The text with `[-what went-]` and `[+what came+]`."""
    pieces = word_diff(change.before, change.after)
    return "".join(
        _MARKED[each.edit].format(each.text if each.edit is Edit.KEPT else each.text.strip()) for each in pieces
    )
