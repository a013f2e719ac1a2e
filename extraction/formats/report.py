"""What reading a memory found, for the user."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from extraction.errors import InputError
from extraction.formats.codes import language_name
from extraction.formats.reader import Skip, Unit


@dataclass
class Report:
    kept: int = 0
    kept_by_language: Counter[str] = field(default_factory=Counter)
    skipped: Counter[Skip] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)
    """Every language in the files, asked for or not, with its number of units."""

    samples: list[Unit] = field(default_factory=list)
    ignored_files: list[str] = field(default_factory=list)
    """Copies of another file, and files in a folder or ZIP that are not memories."""

    def summary(self) -> str:
        text = f"{counted(self.kept, 'unit')} kept"
        if self.skipped:
            text += f", {self.skipped.total():,} skipped ({self.reasons()})"
        if self.ignored_files:
            text += (
                f", {counted(len(self.ignored_files), 'file')} ignored ({', '.join(self.ignored_files[:3])})"
            )
        return text + "."

    def reasons(self) -> str:
        return ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.most_common())

    def as_json(self) -> dict[str, Any]:
        """Reasons are stored by name, so that their wording can change."""
        return vars(self) | {"skipped": {reason.name: count for reason, count in self.skipped.items()}}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        counters: dict[str, Any] = {name: Counter(data[name]) for name in ("kept_by_language", "languages")}
        skipped = Counter({Skip[name]: count for name, count in data["skipped"].items()})
        return cls(**{**data, **counters, "skipped": skipped})


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def missing_languages(name: str, missing: Iterable[str], found: Iterable[str]) -> InputError:
    return InputError(f"{name} has no text in {_listed(missing, ' or ')}. It has {_listed(found, ', ')}.")


def _listed(codes: Iterable[str], separator: str) -> str:
    return separator.join(f"{language_name(code)} [{code}]" for code in codes)
