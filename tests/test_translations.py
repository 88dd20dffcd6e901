import ast
import string
import tomllib
from collections import defaultdict
from pathlib import Path

from judge_core.i18n import chinese_catalogue, msg

ROOT = Path(__file__).resolve().parent.parent


def calls():
    for package in ("desktop", "index", "judge_core"):
        for path in (ROOT / package).rglob("*.py"):
            if path.name == "i18n.py":
                continue
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("tr", "msg"):
                    yield f"{path.relative_to(ROOT)}:{node.lineno}", node.args[0]


def templates():
    return {first.value: place for place, first in calls() if isinstance(first, ast.Constant)}


def placeholders(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_every_template_is_a_literal():
    assert [place for place, first in calls() if not isinstance(first, ast.Constant)] == []


def test_every_message_has_chinese():
    assert {text: place for text, place in templates().items() if text not in chinese_catalogue()} == {}


def test_no_translation_is_unused():
    assert set(chinese_catalogue()) - set(templates()) == set()


def test_translations_keep_their_placeholders():
    assert [en for en, zh in chinese_catalogue().items() if placeholders(en) != placeholders(zh)] == []


def test_catalogues_agree_where_they_overlap():
    translations = defaultdict(set)
    for path in (ROOT / "resources/translations/zh").iterdir():
        for en, zh in tomllib.loads(path.read_text(encoding="utf-8")).items():
            translations[en].add(zh)
    assert {en: zh for en, zh in translations.items() if len(zh) > 1} == {}


def test_braces_in_a_value_stay_text():
    assert msg("The settings could not be saved: {reason}", reason="{T}").render("zh") == "无法保存设置：{T}"
