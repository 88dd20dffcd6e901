"""Set up whatever is missing, then build the app with its library inside, and this system's installers."""

import argparse
import subprocess
import sys
from pathlib import Path

import environment


def parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("source", nargs="?", type=Path, help="a folder or a pack (default: the corpus)")
    source.add_argument("--download", action="store_true", help="fetch the sources from their publishers")
    parser.add_argument("--out", type=Path, default=environment.ROOT / "dist", help="the folder to build in")
    parser.add_argument("--app-only", action="store_true", help="make no installers")
    parser.add_argument("--release", action="store_true", help="refuse development card data")
    arguments = parser.parse_args(words)
    if not arguments.download:
        arguments.source = arguments.source or environment.corpus()
        if arguments.source is None:
            parser.error("there is no corpus here: give a folder or a pack, or --download")
        if not arguments.source.exists():
            parser.error(f"there is no file or folder at {arguments.source}")
    return arguments


def main(words: list[str]) -> int:
    arguments = parse(words)
    if Path(sys.prefix).resolve() != environment.VENV.resolve():
        environment.install_app("installer")
        return subprocess.call([environment.tool("python"), __file__, *words])
    environment.install_qt_libraries()
    from installers.pipeline import build

    build(arguments.source, arguments.out.absolute(), app_only=arguments.app_only, release=arguments.release)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
