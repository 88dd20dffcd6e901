"""Set up whatever is missing, then run lint, types and tests. Any arguments go to pytest."""

import subprocess
import sys

import environment

CHECKS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["lint-imports"],
    ["mypy"],
)


def main(arguments: list[str]) -> int:
    environment.install_app("dev")
    environment.install_qt_libraries()
    failed = []
    for name, *options in (*CHECKS, ["pytest", *arguments]):
        command = " ".join([name, *options])
        environment.say(f"\n== {command}")
        if subprocess.call([environment.tool(name), *options], cwd=environment.ROOT) != 0:
            failed.append(command)
    if failed:
        environment.say(f"\nFailed: {'; '.join(failed)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
