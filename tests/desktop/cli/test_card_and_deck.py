import json

import pytest

from desktop.cli.main import main

pytestmark = pytest.mark.usefixtures("installed_home")


def test_card(capsys):
    assert main(["card", "落石突袭", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["english_name"], result["matched_face"]) == ("Quarry Ogre // Rockfall Rush", "Rockfall Rush")
    assert (result["legalities"]["modern"], result["rulings"][0]["published_at"]) == ("legal", "2019-10-04")
    assert main(["card", "Velmar"]) == 1
    assert "Velmar, Tide Scholar" in capsys.readouterr().out


def test_missing_data_is_said_to_be_missing(capsys):
    assert main(["card", "Unsorted", "Prototype"]) == 0
    text = capsys.readouterr().out
    assert "Modern: No data" in text
    assert "does not say whether this card has rulings" in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_deck(tmp_path, capsys, encoding):
    path = tmp_path / "list.txt"
    path.write_bytes("4 烬火镖\r\n56 山脉\r\n备牌\r\n1 Cinder Dart".encode(encoding))
    assert main(["deck", str(path), "--format", "摩登", "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert (result["main"], result["sideboard"], result["findings"][0]["code"]) == (60, 1, "too_many_copies")


def test_a_deck_that_cannot_be_checked(tmp_path):
    assert main(["deck", str(tmp_path / "none"), "--format", "modern"]) == 2
    assert main(["deck", str(tmp_path), "--format", "chess"]) == 2
