"""Which of a file's language codes stand for each language that the user asked for."""

from collections.abc import Iterable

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
