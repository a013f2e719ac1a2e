"""Clues to a word's class from simplemma's lists of inflected forms, which name no parts of speech."""

from collections.abc import Mapping

from simplemma.strategies.dictionaries.dictionary_factory import (
    DEFAULT_DICTIONARY_FACTORY,
    SUPPORTED_LANGUAGES,
)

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
    def __init__(self, language: str) -> None:
        self.lemmas: Mapping[str, str] = (
            DEFAULT_DICTIONARY_FACTORY.get_dictionary(language) if language in SUPPORTED_LANGUAGES else {}
        )
        self.swaps = [swap.split(">") for swap in TELLING_ENDINGS.get(language, "").split()]

    def look_up(self, lower: str) -> tuple[str, str]:
        """The word's lemma, and whether it is listed in lower case, with a capital, both or neither."""
        common, proper = self.lemmas.get(lower), self.lemmas.get(lower.capitalize())
        listed = "".join(
            "-" if not lemma else "C" if lemma[0].isupper() else "x" for lemma in (common, proper)
        )
        return (common or proper or lower).lower(), listed

    def paradigm(self, lower: str, lemma: str) -> str:
        """Which of the telling endings the lemma takes."""
        return "".join(
            "1" if lemma.endswith(old) and lemma.removesuffix(old) + new in self.lemmas else "0"
            for old, new in self.swaps
        )
