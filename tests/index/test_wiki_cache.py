from collections import Counter

from index.wiki_cache import load_wiki
from judge_core.documents.wiki.model import Origin, PageKind
from tests.support.libraries import library_at


def test_the_whole_wiki_is_there_with_no_library(home):
    kinds = Counter(page.kind for page in load_wiki(library_at(home)).pages())
    assert kinds[PageKind.DECISION_TREE] >= 35
    assert kinds[PageKind.FRAMEWORK] >= 6
    assert kinds[PageKind.CONCEPT] >= 40
    assert kinds[PageKind.TRAP] >= 10


def test_cached_pages_equal_parsed_ones_and_a_damaged_cache_is_passed_over(small_library, home):
    parsed = load_wiki(small_library).pages()
    assert load_wiki(small_library).pages() == parsed
    for file in (home / "cache").glob("wiki*"):
        file.write_bytes(file.read_bytes()[:500])
    assert load_wiki(small_library).pages() == parsed


def test_editing_a_users_page_changes_the_key(small_library, tmp_path):
    (tmp_path / "house.md").write_text("One.")
    before = load_wiki(small_library, tmp_path)
    (tmp_path / "house.md").write_text("Two.")
    after = load_wiki(small_library, tmp_path)
    assert after.key != before.key
    assert (after.page("user/house").origin, after.page("user/house").blocks[0].en) == (Origin.USER, "Two.")


def test_every_infraction_has_a_guide(corpus_library):
    guided = {page.rules[0] for page in corpus_library.wiki().pages() if page.kind is PageKind.GUIDE}
    assert [each.ref for each in corpus_library.infractions() if each.ref not in guided] == []
