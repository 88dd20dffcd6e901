"""Fit resources/ranking.toml to questions whose deciding rules are known. Needs numpy and scipy, and a library.

python -m tests.benchmarks.fit_ranking tests/benchmarks/practice/*.jsonl [MORE.jsonl ...]
"""

import json
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

import resources
from desktop.notebook.settings import Settings
from desktop.workspace import open_library
from judge_core.workflow.routing.policy import policy_signals
from judge_core.workflow.routing.ranking import states_a_rule
from judge_core.workflow.routing.signals import game_signals, read_case
from judge_core.workflow.routing.topics import read_topics
from judge_core.workflow.routing.weights import WEIGHTS_FILE

HEADER = "# Written by tests/benchmarks/fit_ranking.py. See docs/ranking.md.\n"
SHRINKAGE = 0.3
# Signals overlap on common questions, so a fit would silence some that a rare question has alone.
LEAST_WEIGHT = 0.3


def examples(library, rows):
    """For each table of weights, its signals or clues beside the right answers."""
    tables = defaultdict(list)
    is_rule = cache(lambda ref: states_a_rule(library.entry(ref)))
    for row in rows:
        topics = read_topics(library, row["question"], library.find_cards(row["question"]))
        cards = list(filter(None, map(library.card, row["cards"])))
        case = read_case(library, topics, cards, [each for card in cards for each in library.rulings(card) or ()])
        is_policy = row["kind"] == "policy"
        signals = policy_signals(case) if is_policy else game_signals(case)
        signals = {name: {ref: value for ref, value in each.items() if is_rule(ref)} for name, each in signals.items()}
        tables["policy" if is_policy else case.table].append((signals, row["needs"]))
        tables["leaning"].append((topics.policy_clues, is_policy))
    return tables


def fit_ranking(cases):
    """Weights under which a softmax over the candidates most often picks a deciding rule."""
    names = sorted({name for signals, _ in cases for name in signals})
    problems = []
    for signals, needs in cases:
        refs = sorted({ref for signal in signals.values() for ref in signal})
        values = np.array([[signals.get(name, {}).get(ref, 0) for name in names] for ref in refs])
        problems += [(values, right) for point in needs if (right := np.isin(refs, point)).any()]

    def loss(weights):
        total, slope = SHRINKAGE * weights @ weights / 2, SHRINKAGE * weights
        for values, right in problems:
            scores = values @ weights
            of_all, of_right = logsumexp(scores), logsumexp(scores[right])
            total += of_all - of_right
            slope = slope + np.exp(scores - of_all) @ values - np.exp(scores[right] - of_right) @ values[right]
        return total, slope

    fitted = minimize(loss, np.ones(len(names)), jac=True, bounds=[(LEAST_WEIGHT, None)] * len(names), tol=1e-6)
    return dict(zip(names, fitted.x, strict=True))


def fit_leaning(cases):
    """Logistic regression."""
    names = sorted({name for clues, _ in cases for name in clues})
    values = np.array([[clues.get(name, 0) for name in names] for clues, _ in cases], dtype=float)
    is_policy = np.array([answer for _, answer in cases])

    def loss(weights):
        scores = values @ weights
        total = np.sum(np.logaddexp(0, scores) - is_policy * scores) + SHRINKAGE * weights @ weights / 2
        return total, (expit(scores) - is_policy) @ values + SHRINKAGE * weights

    return dict(zip(names, minimize(loss, np.zeros(len(names)), jac=True).x, strict=True))


def main(paths):
    rows = [json.loads(line) for path in paths for line in Path(path).read_text(encoding="utf-8").splitlines()]
    text = HEADER
    for table, cases in sorted(examples(open_library(Settings()), [row for row in rows if row["needs"]]).items()):
        fitted = fit_leaning(cases) if table == "leaning" else fit_ranking(cases)
        text += f"\n[{table}]\n" + "".join(f"{name} = {weight:.2f}\n" for name, weight in fitted.items())
    Path(str(resources.locate(WEIGHTS_FILE))).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
