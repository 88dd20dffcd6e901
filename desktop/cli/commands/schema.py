"""`mtg-judge schema`: print a workflow step's JSON Schema."""

import json
from argparse import ArgumentParser, Namespace

from desktop.cli.output import Exit, print_json, print_text
from judge_core.workflow.schemas import SCHEMAS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", choices=list(SCHEMAS))


def run(arguments: Namespace) -> int:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema = dialect | SCHEMAS[arguments.name].model_json_schema()
    if arguments.json:
        print_json(schema)
    else:
        print_text(json.dumps(schema, indent=2))
    return Exit.DONE
