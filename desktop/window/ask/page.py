"""A result as rich text. Importing this loads the workflow, so a job does it first."""

from typing import Literal

from desktop.window.places import HISTORY, Place, place_of
from desktop.window.reader.diffs import diff_html
from desktop.window.rich_text import Html, action_link, badge, box, join, link, paragraph, prose, tag
from judge_core.workflow.report.answer import answer_sections
from judge_core.workflow.report.evidence import evidence_sections
from judge_core.workflow.report.layout import Action, Badge, Line, Link, Part, Rewording, Section
from judge_core.workflow.report.trace import trace_sections
from judge_core.workflow.report.wording import duration, stage_name
from judge_core.workflow.result import Result

View = Literal["answer", "all_evidence", "trace"]

_LONGEST_QUESTION = 300
_CLASSES = {"text": "", "lead": "", "caption": "caption", "label": "tight", "quote": "example small"}


def result_page(result: Result, view: View) -> Html:
    sections = answer_sections(result)  # First, as it turns away whatever is not a checked result.
    if view == "trace":
        sections = trace_sections(result)
    else:
        sections += evidence_sections(result, complete=view == "all_evidence")
    earlier = [paragraph(f"↳ {_shortened(turn.question)}", css="caption tight") for turn in result.asked.earlier]
    return join([*earlier, paragraph(_shortened(result.question), css="muted"), *map(_section, sections)])


def steps_line(result: Result, running_for: float | None) -> str:
    """The steps that are done with their times, and the one under way."""
    steps = [f"✓ {stage_name(step.stage)} {duration(step.seconds)}" for step in result.steps]
    if result.running and running_for is not None:
        steps.append(f"{stage_name(result.running)}… {running_for:.0f} s")
    # Word joiners keep a step on one line, even in Chinese.
    return "   ".join("\u2060".join(step.replace(" ", "\u00a0")) for step in steps)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUESTION else f"{text[:_LONGEST_QUESTION]}…"


def _section(section: Section) -> Html:
    lines = join(_line(each) for each in section.lines if each.parts)
    return box(lines, tone=section.tone) if section.tone and lines else lines


def _line(line: Line) -> Html:
    content = join(map(_part, line.parts))
    if line.style == "heading":
        return tag("h3", content)
    return paragraph(tag("b", content) if line.style == "lead" else content, css=_CLASSES[line.style])


def _part(part: Part) -> Html:
    match part:
        case Link(history=True):
            return tag("span", link(Place(part.ref, detail=HISTORY), part.label), css="small")
        case Link():
            return link(place_of(part.ref, part.quotes), part.label)
        case Action():
            return action_link(part.name, badge(part.label, "info"), part.value)
        case Badge():
            return badge(part.words, part.tone)
        case Rewording():
            return diff_html(part.before, part.after)
    return prose(part)
