"""Recall and card finding on the benchmark questions may not fall. docs/ranking.md has the measured figures."""

import pytest

from judge_core.rel import Rel
from judge_core.workflow.evaluation import Row, run_trial, summarise

RECALL_FLOORS = {
    ("judge-booth.en", "interaction"): {"recall_at_10": 0.69, "recall_at_60": 0.92},
    ("judge-booth.zh-Hans", "interaction"): {"recall_at_10": 0.66, "recall_at_60": 0.92},
    ("judge-booth.zh-Hant", "interaction"): {"recall_at_10": 0.67, "recall_at_60": 0.92},
    ("floor-calls", "interaction"): {"recall_at_10": 0.85, "recall_at_60": 0.95},
    ("floor-calls", "rule"): {"recall_at_10": 0.97, "recall_at_60": 0.97},
    ("floor-calls", "policy"): {"recall_at_3": 0.91, "recall_at_10": 0.97},
}
CARD_RECALL_FLOORS = {
    "judge-booth.en": 0.95,
    "judge-booth.zh-Hans": 0.92,
    "judge-booth.zh-Hant": 0.92,
    "floor-calls": 0.95,
}


@pytest.fixture(scope="module")
def scores(corpus_library, questions):
    def score(name):
        lines = (questions / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        rows = map(Row.model_validate_json, lines)
        return summarise([run_trial(corpus_library, row, Rel.COMPETITIVE, None) for row in rows], None)

    return {name: score(name) for name in CARD_RECALL_FLOORS}


@pytest.mark.parametrize(("name", "kind"), RECALL_FLOORS)
def test_the_deciding_rules_are_in_the_evidence(scores, name, kind):
    measured = scores[name]["by_kind"][kind]
    assert {key: measured[key] for key, floor in RECALL_FLOORS[name, kind].items() if measured[key] < floor} == {}


@pytest.mark.parametrize("name", CARD_RECALL_FLOORS)
def test_the_cards_are_found(scores, name):
    assert scores[name]["card_precision"] >= 0.97
    assert scores[name]["card_recall"] >= CARD_RECALL_FLOORS[name]
    assert scores[name]["pause_rate"] <= 0.08
