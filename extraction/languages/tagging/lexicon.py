"""Clues to a word's class from simplemma's lists of inflected forms, which name no parts of speech."""

from collections.abc import Mapping

from simplemma.strategies.dictionaries.dictionary_factory import (
    DEFAULT_DICTIONARY_FACTORY,
    SUPPORTED_LANGUAGES,
)

from extraction.languages import language
from extraction.languages.base import SHORTEST_COMPOUND_PART, endings

LONGEST_COMPOUND = 50
# "old>new" swaps an ending. The swaps that give a real word tell the class: only verbs take -ing.
TELLING_ENDINGS = {
    "de": ">e >em >es >en >er >s >ste >te n>t en>te en>ung",
    "en": ">s >es >ed >d >ing e>ing >ly >est >ness y>ied y>ies y>ily le>ly",
    "es": ">s >es o>a o>amente >mente >on r>ndo r>do >se a>o",
    "fr": ">s >e >es >ment >ement >r >nt >le >ne er>ons e> f>ve l>ux x>se",
    "it": "o>i o>a o>he a>e e>i o>amente e>emente e>mente re>to o>issimo a>are a>o o>are",
    "nl": ">e >en >s >t >de >te >er >ste >je >heid en>t en>end",
    "pt": ">s >es o>a o>amente >mente r>ndo r>do >m a>o l>is",
}


class Lexicon:
    def __init__(self, code: str) -> None:
        self.lemmas: Mapping[str, str] = (
            DEFAULT_DICTIONARY_FACTORY.get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}
        )
        self.compounding = language(code).compounding
        self.swaps = endings(TELLING_ENDINGS.get(code, ""))

    def head_of(self, lower: str) -> str:
        """The end of a word that decides its class: what follows a hyphen, or a compound's last word."""
        part = lower.rpartition("-")[2] or lower
        if self.compounding:
            for cut in (0, *range(3, min(len(part), LONGEST_COMPOUND) - SHORTEST_COMPOUND_PART + 1)):
                if part[cut:] in self.lemmas or part[cut:].capitalize() in self.lemmas:
                    return part[cut:]
        return part

    def look_up(self, lower: str) -> tuple[str, str]:
        """The word's lemma, and whether it is listed in lower case, with a capital, both or neither."""
        common, proper = self.lemmas.get(lower), self.lemmas.get(lower.capitalize())
        listed = "".join(
            "-" if not lemma else "C" if lemma[0].isupper() else "x" for lemma in (common, proper)
        )
        return (common or proper or lower).lower(), listed

    def paradigm(self, lemma: str) -> str:
        """Which of the telling endings the lemma takes."""
        return "".join(
            "1" if lemma.endswith(old) and lemma.removesuffix(old) + new in self.lemmas else "0"
            for old, new in self.swaps
        )
