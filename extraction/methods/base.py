"""What a method declares about itself, and what it is given to run with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from extraction.encoder import Encoder
from extraction.errors import InputError
from extraction.languages.tagging import has_own_tagger
from extraction.progress import Progress, silent
from extraction.result import Extraction

SWITCH_WORDS = {"on": True, "true": True, "yes": True, "1": True} | dict.fromkeys(
    ("off", "false", "no", "0"), False
)


@dataclass(frozen=True)
class Setting:
    name: str
    default: bool | int | str
    help: str
    allowed: Sequence[str] | range = ()
    """The choices of a text, or the range of a number."""

    def parse(self, value: object) -> bool | int | str:
        text = str(value).strip().lower()
        if isinstance(self.default, bool):
            if text in SWITCH_WORDS:
                return SWITCH_WORDS[text]
            expected = "on or off"
        elif isinstance(self.allowed, range):
            if text.isdecimal() and int(text) in self.allowed:
                return int(text)
            expected = f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        else:
            if text in self.allowed:
                return text
            expected = f"one of {', '.join(self.allowed)}"
        raise InputError(f"The setting “{self.name}” must be {expected}, not “{value}”.")


@dataclass(frozen=True)
class Job:
    settings: Mapping[str, Any] = field(default_factory=dict)
    known_pairs: Sequence[tuple[str, str]] = ()
    """Pairs that the user has already accepted or imported."""
    encoder: Encoder | None = None
    progress: Progress = silent


@dataclass(frozen=True)
class Method:
    name: str
    summary: str
    runners: Mapping[type, Callable[[Any, Job], Extraction]]
    """The function that runs the method, for each kind of corpus that it takes."""
    seconds: Callable[[type, int, Mapping[str, Any]], float]
    """A rough running time on two cores, from the corpus's kind and characters, and the settings."""
    settings: tuple[Setting, ...] = ()
    wants_encoder: Callable[[str], bool] = lambda code: not has_own_tagger(code)
    """Whether text in this language calls for the encoder, which may have to be downloaded."""

    def settle(self, chosen: Mapping[str, object]) -> dict[str, Any]:
        """Check the user's settings, and fill in the rest with defaults."""
        names = [setting.name for setting in self.settings]
        if unknown := sorted(chosen.keys() - set(names)):
            offered = ", ".join(names) or "none"
            raise InputError(f"The method “{self.name}” has no setting “{unknown[0]}”. It has: {offered}.")
        return {
            setting.name: setting.parse(chosen.get(setting.name, setting.default))
            for setting in self.settings
        }
