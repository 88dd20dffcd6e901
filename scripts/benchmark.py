"""Set up whatever is missing, then run the benchmarks and print their table. See `--help`."""

import os
import shutil
import subprocess
import sys

import environment

SCREEN = "-screen 0 1366x768x24"


def main(arguments: list[str]) -> int:
    environment.install_app("dev")
    environment.install_qt_libraries()
    command = [environment.tool("python"), "-m", "tests.benchmarks", *arguments]
    variables = {**os.environ, "PYTHONPATH": str(environment.ROOT)}
    if corpus := environment.corpus():
        variables["MTG_JUDGE_CORPUS"] = str(corpus)
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & variables.keys():
        environment.install_missing_debian_packages(["xvfb", "xauth"])
        if shutil.which("xvfb-run"):
            command = ["xvfb-run", "--auto-servernum", "--server-args", SCREEN, *command]
        else:
            variables["QT_QPA_PLATFORM"] = "offscreen"
    return subprocess.call(command, env=variables)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
