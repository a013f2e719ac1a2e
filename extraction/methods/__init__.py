"""Extraction methods. A module of this package that defines `METHOD` is offered everywhere."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from extraction.errors import InputError
from extraction.methods.base import Method

DEFAULT_METHOD = "auto"


@cache
def methods() -> dict[str, Method]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return {module.METHOD.name: module.METHOD for module in modules if hasattr(module, "METHOD")}


def method_named(name: str) -> Method:
    if name not in methods():
        raise InputError(f"There is no method “{name}”. Choose from: {', '.join(methods())}.")
    return methods()[name]
