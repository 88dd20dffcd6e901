"""`mtg-judge validate`: check JSON against a workflow schema, and an analysis against its evidence."""

from argparse import ArgumentParser, Namespace
from typing import Any

from pydantic import ValidationError

from desktop.cli.json_input import parse_json, read_text
from desktop.cli.output import Exit, print_json, print_text
from judge_core.errors import InputError
from judge_core.i18n import interface_language, msg, tr
from judge_core.workflow.checks import CLEAN_VERDICT, check_reply
from judge_core.workflow.evidence import Alert, Evidence
from judge_core.workflow.schemas import SCHEMAS, Reply, Verdict, schema_problems


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
    parser.add_argument("--schema", required=True, choices=list(SCHEMAS))
    parser.add_argument(
        "--evidence", metavar="FILE", help="a result of `ask --json`, or its evidence, to check an analysis against"
    )


def run(arguments: Namespace) -> int:
    if arguments.evidence and arguments.schema != "analysis":
        raise InputError(msg("--evidence goes only with --schema analysis."))
    grounds = _read_evidence(arguments.evidence) if arguments.evidence else None
    value = parse_json(read_text(arguments.file))
    # A whole reply or result may be given for its part.
    whole = value if isinstance(value, dict) and isinstance(value.get(arguments.schema), dict) else {}
    errors: list[str] = []
    verdict: Verdict | None = None
    try:
        record = SCHEMAS[arguments.schema].as_published(whole.get(arguments.schema, value))
        if grounds:
            reply = Reply.model_validate({"analysis": record, "verdict": whole.get("verdict") or CLEAN_VERDICT})
            verdict = check_reply(reply, *grounds).verdict(interface_language())
            errors = verdict.notes.splitlines() if verdict.status == "BLOCK" else []
    except ValidationError as error:
        errors = schema_problems(error)
    warnings = verdict.notes.splitlines() if verdict and verdict.status == "WARN" else []
    if arguments.json:
        checked = {"status": verdict.status, "verdict": verdict.model_dump()} if verdict else {}
        print_json({"schema": arguments.schema, "valid": not errors, "errors": errors, "warnings": warnings, **checked})
    else:
        outcome = (
            tr("Not a valid {name}.", name=arguments.schema) if errors else tr("A valid {name}.", name=arguments.schema)
        )
        heading = f"{verdict.status}: {outcome}" if verdict else outcome
        print_text("\n- ".join([heading, *errors, *warnings]))
    return Exit.NEGATIVE if errors else Exit.DONE


def _read_evidence(path: str) -> tuple[Evidence, Alert | None]:
    stored: Any = parse_json(read_text(path))
    evidence = stored.get("evidence", stored) if isinstance(stored, dict) else None
    if not isinstance(evidence, dict) or not evidence.keys() & Evidence.model_fields.keys():
        raise InputError(msg("{path} holds no evidence: {reason}", path=path, reason="cards, rules, rulings, wiki"))
    try:
        return Evidence.model_validate(evidence), Alert.model_validate(stored["alert"]) if stored.get("alert") else None
    except ValidationError as error:
        reason = "; ".join(schema_problems(error)[:3])
        raise InputError(msg("{path} holds no evidence: {reason}", path=path, reason=reason)) from error
