"""A result as plain text."""

from judge_core.workflow.report.answer import answer_sections
from judge_core.workflow.report.evidence import evidence_sections
from judge_core.workflow.report.layout import plain_text
from judge_core.workflow.report.trace import editions_used
from judge_core.workflow.result import Result


def answer_text(result: Result) -> str:
    """The answer with its citations. Where there is none, the evidence is the answer."""
    settled = result.analysis or result.brief
    return plain_text([*answer_sections(result), *([] if settled else evidence_sections(result))])


def text_to_share(result: Result) -> str:
    return "\n\n".join(filter(None, (result.question, answer_text(result), editions_used(result))))
