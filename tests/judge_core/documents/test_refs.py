import pytest

from judge_core.documents.refs import ancestors, find_refs, parse_ref


@pytest.mark.parametrize(
    ("typed", "ref"),
    [
        ("cr702.19B", "CR 702.19b"),
        ("７０２。１９ｂ", "CR 702.19b"),
        ("rule 704.5aa.", "CR 704.5aa"),
        ("CR 7", "CR 7"),
        ("ipg2.0", "IPG 2"),
        ("mtr 3.10", "MTR 3.10"),
        ("mtr 附录b", "MTR Appendix B"),
        ("jar Common Issues", "JAR Common Issues"),
        ("Glossary: Trample", "glossary:Trample"),
        ("2.5", None),
        ("jar", None),
    ],
)
def test_typed_references(typed, ref):
    assert parse_ref(typed) == ref


def test_rule_numbers_are_found_in_either_language_and_other_numbers_are_not():
    prose = "见规则702.19b和IPG 2.1. See rule 510, and 100.1. Not 2026.10.1, 20.5 or 300 cards."
    assert [span.ref for span in find_refs(prose)] == ["CR 702.19b", "IPG 2.1", "CR 510", "CR 100.1"]


def test_ancestors():
    assert ancestors("CR 704.5aa") == ["CR 704.5", "CR 704", "CR 7"]
    assert ancestors("MTR 10.2") == ["MTR 10"]
    assert ancestors("glossary:Trample") == []
