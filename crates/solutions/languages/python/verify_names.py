"""The names that a solution may use without an import."""

from __future__ import annotations

import importlib
import types
import warnings
from typing import Any

# A solution may use these modules, and the names in them, without importing them.
# A name in a later module hides an earlier one, so `pow` is the built-in and `Counter` is the class.
SUPPLIED_MODULES = (
    "sys",
    "json",
    "statistics",
    "random",
    "string",
    "re",
    "array",
    "typing",
    "bisect",
    "collections",
    "copy",
    "functools",
    "heapq",
    "itertools",
    "math",
    "operator",
    "builtins",
)


class ModuleOrFunction:
    """Acts as a module and as its member of the same name, such as `random` and `random.random`."""

    def __init__(self, module: types.ModuleType) -> None:
        self.verify_module = module

    def __getattr__(self, name: str) -> Any:
        return getattr(self.verify_module, name)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return getattr(self, self.verify_module.__name__)(*arguments, **options)


def supplied_names() -> dict[str, Any]:
    """What a solution may use without an import."""
    names: dict[str, Any] = {}
    modules = {name: importlib.import_module(name) for name in SUPPLIED_MODULES}
    # Some public names are made only when asked for, and some of those are deprecated.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for module in modules.values():
            public = getattr(module, "__all__", dir(module))
            names.update({key: getattr(module, key) for key in public if key[0] != "_"})
    for name, module in modules.items():
        names[name] = ModuleOrFunction(module) if hasattr(module, name) else module
    return names
