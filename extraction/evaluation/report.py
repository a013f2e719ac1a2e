"""All the figures of a comparison, with what it takes to reproduce them."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

from extraction.evaluation import breakdowns, mistakes
from extraction.evaluation.comparison import Aside, Comparison
from extraction.evaluation.gold import Gold

DECIMALS = 2


def report(comparison: Comparison, cutoff: int | None = None, **provenance: object) -> dict[str, Any]:
    """`provenance` is what only the caller knows, such as the method, its settings and the gold's name."""
    best = breakdowns.best_cutoff(comparison)
    bands = {
        "by_frequency": breakdowns.by_frequency(comparison, cutoff),
        "by_length": breakdowns.by_length(comparison, cutoff),
    }
    figures = {
        **comparison.scores(cutoff).as_json(),
        "best_cutoff": best and best.as_json(),
        **{name: {label: counts.as_json() for label, counts in each.items()} for name, each in bands.items()},
        "missed": mistakes.reason_counts(mistakes.missed(comparison, cutoff)),
        "wrong": mistakes.reason_counts(mistakes.wrong(comparison, cutoff))
        if comparison.exhaustive
        else None,
        "gold_not_in_corpus": len(comparison.set_aside(Aside.ABSENT)) if comparison.located else None,
        "gold_given_to_method": len(comparison.set_aside(Aside.HELPED)),
    }
    signature = {
        **provenance,
        "languages": list(comparison.sides.values()),
        "matching": comparison.matching.value,
        "matching_rule": comparison.matching.rule,
        "cutoff": "shortlist" if cutoff is None else cutoff,
    }
    return {**rounded(figures), "signature": signature}


def describe(gold: Gold) -> dict[str, object]:
    """A gold set, for a signature. The checksum tells whether two scores were of the same entries."""
    entries = sorted(set(gold.entries))
    coverage = "exhaustive" if gold.sample is None else f"{len(gold.sample.source.sentences)} segments"
    return {
        "coverage": coverage if gold.exhaustive else "partial",
        "entries": len(entries),
        "checksum": hashlib.sha256(json.dumps(entries).encode()).hexdigest()[:12],
    }


def flattened(figures: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A report as rows of a name and a value."""
    for name, value in figures.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        elif isinstance(value, list):
            yield prefix + name, ", ".join(value)
        else:
            yield prefix + name, "undefined" if value is None else value


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: rounded(each) for name, each in value.items()}
    return round(value, DECIMALS) if isinstance(value, float) else value


def in_words(name: str) -> str:
    """One of `flattened`'s names as a label: “By length: 2”."""
    return name.replace(".", ": ").replace("_", " ").capitalize()
