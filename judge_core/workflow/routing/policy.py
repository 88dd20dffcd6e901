"""Ranking the sections of tournament policy."""

from judge_core.documents.refs import Document, document_of
from judge_core.rel import Rel
from judge_core.workflow.routing.signals import Case, text_matches


def rank_policy(case: Case, rel: Rel) -> list[str]:
    documents = (Document.MTR, rel.policy)
    scores = text_matches(case.library, case.topics.text, documents) if case.topics.is_policy else {}
    for hit in case.hits:
        for place, ref in enumerate(each for each in hit.route.rules if document_of(each) in documents):
            scores[ref] = scores.get(ref, 0) + hit.route.weight * 0.6**place
    return sorted(scores, key=lambda ref: -scores[ref])
