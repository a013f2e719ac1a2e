"""Which of a file's language codes stand for each language that the user asked for."""

from collections.abc import Callable, Iterable

from extraction.formats.codes import base_language, language_name, tidy_code
from extraction.formats.request import Ambiguity, Choice, Question, Request

ALL_VARIANTS = "*"


def match_codes(found: Iterable[str], request: Request, file_name: str) -> dict[str, str]:
    """Map the file's tidy codes to the request's. An exact code wins; two inexact ones are a question."""
    found = list(found)
    exact = {tidy_code(wanted): wanted for wanted in request.languages if tidy_code(wanted) in found}
    matches = dict(exact)
    for wanted in request.languages:
        if wanted not in exact.values():
            free = [c for c in found if base_language(c) == base_language(wanted) and c not in matches]
            matches |= dict.fromkeys(_choose(wanted, free, request, file_name), wanted)
    return matches


class StreamedCodes:
    """`match_codes` for a file whose codes come to light as it is read."""

    def __init__(self, request: Request, file_name: str, look_ahead: Callable[[], Iterable[str]]) -> None:
        """`look_ahead` gives every code in the file, at the cost of reading it once more."""
        self._request = request
        self._file_name = file_name
        self._look_ahead: Callable[[], Iterable[str]] | None = look_ahead
        self._seen: dict[str, str] = {}
        self._matches: dict[str, str] = {}

    def update(self, spellings: Iterable[str]) -> dict[str, str]:
        """The request's code for each useful spelling so far. A match, once made, stays."""
        self._seen |= {spelling: tidy_code(spelling) for spelling in spellings}
        matches = match_codes(dict.fromkeys(self._seen.values()), self._request, self._file_name)
        # Before en-GB stands in for en-US, make sure that no en-US follows.
        if self._look_ahead and any(_differ_in_region(*match) for match in matches.items()):
            look_ahead, self._look_ahead = self._look_ahead, None
            return self.update(look_ahead())
        self._matches = matches | self._matches
        return {
            spelling: self._matches[code] for spelling, code in self._seen.items() if code in self._matches
        }


def _differ_in_region(found: str, wanted: str) -> bool:
    return "-" in found and "-" in tidy_code(wanted) and found != tidy_code(wanted)


def _choose(wanted: str, variants: list[str], request: Request, file_name: str) -> list[str]:
    key = f"variant:{wanted}"
    if answer := request.answers.get(key):
        return [code for code in variants if answer in (code, ALL_VARIANTS)]
    if len(variants) < 2:
        return variants
    name = language_name(base_language(wanted))
    choices = [Choice(code, f"{language_name(code)}, {code}") for code in variants]
    question = Question(
        key,
        f"{file_name} has several variants of {name}. Which one do you want?",
        (*choices, Choice(ALL_VARIANTS, "Any of them")),
    )
    raise Ambiguity(
        f"{file_name} has several variants of {name}: {' and '.join(variants)}. "
        f"Give one of these codes in place of {wanted}.",
        [question],
    )
