from dataclasses import replace
from datetime import date

import pytest

from judge_core.documents.citations import Citation, Followed, Follower, cite
from tests.support.cr_files import NEWEST, OLD, TRANSLATED
from tests.support.libraries import library_at

NOT_HELD = date(2020, 1, 1)


@pytest.mark.parametrize(
    ("ref", "edition", "today"),
    [
        ("CR 702.2a", OLD, Followed("CR 702.2a", changed=False)),
        ("CR 701.3a", OLD, Followed("CR 701.4a", changed=False)),
        ("CR 701.3a", TRANSLATED, Followed("CR 701.3a", changed=False)),
        ("CR 704.5b", TRANSLATED, Followed("CR 704.5c", changed=False)),
        ("CR 704.5b", NEWEST, Followed("CR 704.5b", changed=False)),
        ("CR 714.4", OLD, Followed("CR 714.4", changed=True)),
        ("CR 509.2", OLD, Followed(None, changed=True)),
    ],
)
@pytest.mark.parametrize("edition_is_held", [True, False])
def test_a_rule_is_followed_by_lineage_or_else_by_wording(small_library, ref, edition, today, edition_is_held):
    citation = cite(small_library, ref, edition)
    citation = citation if edition_is_held else replace(citation, edition=NOT_HELD)
    assert Follower(small_library).follow(citation) == today


def test_a_renumbered_policy_section_is_found_by_its_wording(small_library):
    citation = replace(cite(small_library, "IPG 3.3"), ref="IPG 3.1", edition=NOT_HELD)
    assert Follower(small_library).follow(citation) == Followed("IPG 3.3", changed=False)


@pytest.mark.parametrize("ref", ["card:Meadow Ox", "wiki:regular-rel"])
def test_names_do_not_move(small_library, ref):
    assert cite(small_library, ref) == Citation(ref)
    assert Follower(small_library).follow(Citation(ref)) == Followed(ref, changed=False)


def test_a_document_that_is_not_installed_is_not_called_gone(small_library, home):
    assert Follower(library_at(home)).follow(cite(small_library, "CR 714.4")) == Followed("CR 714.4", changed=False)
