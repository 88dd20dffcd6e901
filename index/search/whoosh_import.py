"""Importing Whoosh without the network code that it asks for and never calls."""

import builtins
import sys
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace
from typing import Any

_COMPAT = "whoosh.compat"


def prepare_whoosh() -> None:
    """`whoosh.compat` imports `urlretrieve`, and with it HTTP, email and SSL: a third of the first search's time.

    That one module is run with an `__import__` of its own, so that no other module or thread sees a difference.
    """
    if _COMPAT not in sys.modules and (spec := find_spec(_COMPAT)) and spec.loader:
        module = module_from_spec(spec)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import_without_urllib}
        spec.loader.exec_module(module)
        sys.modules.setdefault(_COMPAT, module)


def _import_without_urllib(name: str, *arguments: Any) -> object:
    return SimpleNamespace(urlretrieve=None) if name == "urllib.request" else __import__(name, *arguments)
