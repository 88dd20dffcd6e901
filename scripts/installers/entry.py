"""Where both frozen programs start.

PyInstaller would run its hooks for multiprocessing and Qt before every command, and loading Qt takes longer than a
whole look-up. So build.spec ships them as modules, which are imported here only when they are needed.
"""

import sys
from importlib import import_module

if __name__ == "__main__":
    words = sys.argv[1:]
    if "--multiprocessing-fork" in words or "-c" in words:
        import_module("pyi_rth_multiprocessing")
        import_module("multiprocessing").freeze_support()  # In a worker, this does the work and exits.
    if "self-test" in words or "drive" in words or all(word.startswith("-") for word in words):
        import_module("pyi_rth_pyside6")

    from desktop.cli.main import main

    sys.exit(main())
