"""How a question was answered: the plan, the evidence, each check, the calls, the tokens and the time."""

from collections.abc import Iterator

from judge_core.i18n import Message, msg
from judge_core.workflow.checks import Check
from judge_core.workflow.report.layout import Badge, Line, Link, Section, line
from judge_core.workflow.report.wording import TONES, Wording, duration, stage_name
from judge_core.workflow.result import Result


def trace_sections(result: Result) -> list[Section]:
    wording = Wording(result)
    return [Section(list(part(wording))) for part in (_plan, _evidence, _checks, _calls, _times)]


def _plan(wording: Wording) -> Iterator[Line]:
    plan = wording.result.plan
    kind = {
        "interaction": msg("a card interaction"),
        "rule": msg("a rule"),
        "policy": msg("tournament policy"),
        "format": msg("format legality"),
    }[plan.question_type]
    yield wording.heading(msg("Plan"))
    yield line(wording.say(msg("A question about {kind}.", kind=kind)))
    yield line(f"REL: {wording.result.asked.rel.title()}", style="caption")
    yield from (line(wording.card(name), style="label") for name in plan.cards)
    if plan.rule_keywords:
        yield line(wording.say(msg("Keywords: {keywords}", keywords=", ".join(plan.rule_keywords))))


def _evidence(wording: Wording) -> Iterator[Line]:
    evidence = wording.result.evidence
    counts = msg(
        "Cards: {cards} · rules: {rules} · rulings: {rulings} · wiki pages: {pages}",
        cards=len(evidence.cards),
        rules=len(evidence.rules),
        rulings=len(evidence.rulings),
        pages=len(evidence.wiki),
    )
    yield wording.heading(msg("Evidence"))
    yield line(wording.say(counts))
    yield line(", ".join(rule.ref for rule in evidence.rules), style="caption")
    yield line(*(Link(page.title, page.ref) for page in evidence.wiki), style="caption")
    for card in evidence.cards:
        if card.scryfall_id is None:
            yield wording.prose(wording.say(msg("[[{name}]] has no Scryfall id.", name=card.name)), "caption")
    yield line(editions_used(wording.result), style="caption")


def editions_used(result: Result) -> str:
    return " · ".join(
        f"{each.document}{' (zh)' if each.language == 'zh' else ''} {each.date}" for each in result.sources
    )


def _check_name(check: str) -> Message | None:
    names: dict[str, Message] = {
        Check.REPLY: msg("The reply is whole and fits the schema"),
        Check.CARDS: msg("Cited cards are in the evidence"),
        Check.RULES: msg("Cited rules are in the evidence"),
        Check.PROSE: msg("Rule numbers in the prose are in the evidence"),
        Check.QUOTES: msg("Quotes match word for word"),
        Check.SUPPORT: msg("The conclusion rests on official text"),
        Check.RULINGS: msg("Cited rulings still hold"),
        Check.OWN_VERDICT: msg("The model's own verdict"),
        Check.ASSUMPTIONS: msg("Confidence fits the assumptions"),
        Check.COMPLETENESS: msg("The evidence is complete"),
        Check.SECOND_OPINION: msg("Second opinion"),
    }
    return names.get(check)


def _checks(wording: Wording) -> Iterator[Line]:
    if wording.result.checks:
        yield wording.heading(msg("Checks"))
    for outcome in wording.result.checks:
        name = _check_name(outcome.check)
        yield line(
            Badge(outcome.status, TONES[outcome.status]), wording.say(name) if name else outcome.check, style="label"
        )
        yield from (line(finding, style="quote") for finding in outcome.findings)


def _calls(wording: Wording) -> Iterator[Line]:
    yield wording.heading(msg("Model calls: {count}", count=wording.result.model_calls))
    for call in wording.result.calls:
        fault = None if call.outcome == "ok" else Badge(call.outcome, "bad")
        yield line(
            wording.say(stage_name(call.stage)), "·", call.model, "·", duration(call.seconds), fault, style="label"
        )
        tokens = msg(
            "Tokens: {fresh} in, {cached} from the cache, {output} out. Rules given: {rules}.",
            fresh=call.input_tokens,
            cached=call.cached_tokens,
            output=call.output_tokens,
            rules=call.rules_given,
        )
        yield line(wording.say(tokens), style="quote")


def _times(wording: Wording) -> Iterator[Line]:
    steps = wording.result.steps
    yield wording.heading(msg("Time: {time}", time=duration(sum(step.seconds for step in steps))))
    yield line(" › ".join(f"{wording.say(stage_name(step.stage))} {duration(step.seconds)}" for step in steps))
