"""The languages of a bilingual file that does not state them both."""

from extraction.formats.codes import base_language, language_name, tidy_code
from extraction.formats.files import InputFile
from extraction.formats.request import Ambiguity, Choice, Question, Request


class Sides:
    """Takes what the file states, infers what it can from the request, and asks for the rest."""

    def __init__(self, file: InputFile, request: Request) -> None:
        self._name = file.name
        self._request = request

    def source(self, stated: str | None) -> str:
        return stated or self._request.source

    def both(self, source: str | None, target: str | None) -> tuple[str, str]:
        if source and target and tidy_code(source) == tidy_code(target):
            target = None  # Some tools fill both attributes with the source language.
        source = source or self._choose("source", "original", other=target)
        return source, target or self._choose("target", "translated", other=source)

    def _choose(self, side: str, adjective: str, other: str | None) -> str:
        languages = self._request.languages
        options = [code for code in languages if not other or tidy_code(code) != tidy_code(other)]
        if other and len(options) == len(languages):
            options = [code for code in options if base_language(code) != base_language(other)]
        if len(options) < 2:
            return options[0] if options else "und"
        question = Question(
            f"{side}-language",
            f"Which language is the {adjective} text of {self._name} in?",
            tuple(Choice(code, language_name(code)) for code in options),
            self._request.source if side == "source" and self._request.source in options else None,
        )
        message = (
            f"{self._name} does not say which language its {adjective} text is in. Give one target language."
        )
        return self._request.settle(Ambiguity(message, [question]))[0]
