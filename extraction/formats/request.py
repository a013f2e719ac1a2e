"""What the user wants from a file, and how a reader asks when the file can be read in several ways."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from extraction.errors import InputError
from extraction.formats.codes import base_language, normalise_code


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    choices: tuple[Choice, ...]
    default: str | None = None
    """The value that is safe to assume when nobody can be asked, if there is one."""


class Ambiguity(InputError):  # noqa: N818 (to a browser it is a question, not an error)
    """The message suits the command line; a page shows `questions`, under `rows` if a table is in doubt."""

    def __init__(
        self, message: str, questions: Sequence[Question] = (), rows: Sequence[Sequence[str]] = ()
    ) -> None:
        super().__init__(message)
        self.questions = tuple(questions)
        self.rows = [list(row) for row in rows]

    def as_json(self) -> dict[str, Any]:
        return {"message": str(self), "questions": list(map(asdict, self.questions)), "rows": self.rows}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        questions = [
            Question(**question | {"choices": tuple(Choice(**choice) for choice in question["choices"])})
            for question in data["questions"]
        ]
        return cls(data["message"], questions, data["rows"])


@dataclass(frozen=True)
class Request:
    source: str
    targets: Sequence[str] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    """The value chosen for each earlier question, by its key."""

    interactive: bool = False
    """Whether the user can be asked. If not, questions that have a default take it."""

    def __post_init__(self) -> None:
        codes = [normalise_code(code) for code in self.languages]
        if repeated := [code for code in codes if codes.count(code) > 1]:
            raise InputError(f"The languages must differ, but {repeated[0]} is given twice.")

    @property
    def languages(self) -> tuple[str, ...]:
        return (self.source, *self.targets)

    def wants(self, code: str) -> bool:
        """Whether `code` is one of the languages asked for, in any regional variant."""
        return base_language(code) in map(base_language, self.languages)

    def settle(self, ambiguity: Ambiguity) -> list[str]:
        """The answers to the questions, in order. Raises `ambiguity` if one is missing or not on offer."""
        answers = []
        for question in ambiguity.questions:
            answer = self.answers.get(question.key, None if self.interactive else question.default)
            if answer is None or answer not in (choice.value for choice in question.choices):
                raise ambiguity
            answers.append(answer)
        return answers
