"""How runs and the review reach the apps above them without importing them.

An app takes part by having a module `run_hooks` that defines any of:

    known_pairs(project, target_language)   gives the (source, target) terms that a new run should know
    current_run_changed(run)                called inside the transaction that makes the run current
    verdicts_changed(project, changes)      called inside the transaction that stores the decisions
    keys_outdated(project)                  called once after an upgrade, to work out term keys again
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from termreview.projects.models import Project
from termreview.runs.models import Run


@cache
def hooks_named(name: str) -> list[Callable[..., Any]]:
    configs = [
        config for config in apps.get_app_configs() if module_has_submodule(config.module, "run_hooks")
    ]
    modules = [import_module(f"{config.name}.run_hooks") for config in configs]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def known_pairs(project: Project, target_language: str) -> list[tuple[str, str]]:
    return sorted({pair for hook in hooks_named("known_pairs") for pair in hook(project, target_language)})


def current_run_changed(run: Run) -> None:
    for hook in hooks_named("current_run_changed"):
        hook(run)
