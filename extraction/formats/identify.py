"""Catches text that is plainly not in the language claimed for it. In any doubt, the claim stands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, islice

import regex

from extraction.errors import InputError
from extraction.formats.codes import base_language, language_name, script_of

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_SCRIPTS = {
    "Latn": r"\p{Latin}",
    "Cyrl": r"\p{Cyrillic}",
    "Grek": r"\p{Greek}",
    "Arab": r"\p{Arabic}",
    "Hebr": r"\p{Hebrew}",
    "Deva": r"\p{Devanagari}",
    "Thai": r"\p{Thai}",
    "Kore": r"\p{Hangul}",
    "Jpan": r"\p{Han}\p{Hiragana}\p{Katakana}",
    "Hans": r"\p{Han}",
    "Hant": r"\p{Han}",
}
_SCRIPT_NAMES = {"Latn": "the Latin alphabet", "Cyrl": "Cyrillic", "Grek": "Greek", "Kore": "Korean"}
_SCRIPT_NAMES |= {"Arab": "Arabic script", "Hebr": "Hebrew", "Deva": "Devanagari", "Thai": "Thai"}
_SCRIPT_NAMES |= {"Hans": "Chinese characters", "Jpan": "Japanese"}
_WRITTEN_IN_SEVERAL_SCRIPTS = {"az", "bs", "kk", "ku", "mn", "pa", "sr", "uz"}
_USUAL_LANGUAGES = ("en", "fr", "de", "es", "it", "nl", "pt", "pl", "sv", "tr", "ru")
_SAMPLE_CHARACTERS = 30_000
_FEWEST_LETTERS = 40
_COMMON_WORDS = 1000
_FEWEST_TELLING_WORDS = 8


def check_languages(texts: Mapping[str, Sequence[str]], name: str) -> None:
    """Raise InputError if the texts under some code are in another language."""
    samples = {code: _sample(lines) for code, lines in texts.items()}
    wrong = {code: found for code in samples if (found := _other_language(samples[code], code, list(texts)))}
    wrong = wrong or _swapped(samples)
    if not wrong:
        return
    claimed, found = next(iter(wrong.items()))
    if found in wrong and wrong[found] == claimed:
        raise InputError(
            f"The languages of {name} are swapped: the text given as {language_name(claimed)} is "
            f"{language_name(found)}, and the other way round. Swap the languages or the columns."
        )
    likeness = _SCRIPT_NAMES.get(found) or language_name(found)
    raise InputError(
        f"The text given as {language_name(claimed)} in {name} is not in that language: "
        f"it looks like {likeness}. Check the file and the languages chosen."
    )


def _sample(lines: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(lines))
    step = sum(map(len, distinct)) // _SAMPLE_CHARACTERS + 1
    return " ".join(distinct[::step])[: 2 * _SAMPLE_CHARACTERS]


def _other_language(text: str, claimed: str, expected: list[str]) -> str | None:
    """The language, or failing that the script, that the text has instead of the claimed one."""
    script = script_of(claimed)
    if script not in _SCRIPTS or base_language(claimed) in _WRITTEN_IN_SEVERAL_SCRIPTS:
        return None
    letters = _letters(text, r"\p{L}")
    if letters < _FEWEST_LETTERS:
        return None
    if _letters(text, _SCRIPTS[script]) > 0.05 * letters:
        return _by_vocabulary(text, claimed, expected)
    found = max(_SCRIPT_NAMES, key=lambda script: _letters(text, _SCRIPTS[script]))
    if _letters(text, _SCRIPTS[found]) < 0.5 * letters:
        return None
    fitting = [
        code for code in expected if _letters(text, _SCRIPTS.get(script_of(code), "0")) > 0.5 * letters
    ]
    return fitting[0] if len(fitting) == 1 else found


def _letters(text: str, characters: str) -> int:
    return sum(map(len, regex.findall(f"[{characters}]+", text)))


def _by_vocabulary(text: str, claimed: str, expected: list[str]) -> str | None:
    """Compare languages by the common words that one has and the other lacks."""
    own = _common_words(base_language(claimed))
    words = Counter(_WORD.findall(text.casefold()))
    if not own or _occurrences(words, own) > 0.45 * words.total():
        return None
    best = max(
        [*expected, *_USUAL_LANGUAGES], key=lambda c: _occurrences(words, _common_words(base_language(c)))
    )
    rival = _common_words(base_language(best))
    telling = _occurrences(words, rival - own)
    plain = len(words.keys() & rival - own) >= _FEWEST_TELLING_WORDS and telling > 0.2 * words.total()
    return best if plain and telling > 8 * _occurrences(words, own - rival) else None


def _swapped(samples: Mapping[str, str]) -> dict[str, str]:
    """When each side speaks for the other's language, a few words are proof enough, even in a term list."""
    for first, second in combinations(samples, 2):
        if _leans(samples[first], first, second) and _leans(samples[second], second, first):
            return {first: second, second: first}
    return {}


def _leans(text: str, claimed: str, other: str) -> bool:
    own, rival = _frequencies(base_language(claimed)), _frequencies(base_language(other))
    words = set(_WORD.findall(text.casefold()))
    for_own = sum(own.get(word, 0) > 10 * rival.get(word, 0) for word in words)
    for_rival = sum(rival.get(word, 0) > 10 * own.get(word, 0) for word in words)
    return bool(own) and for_rival >= 3 * (for_own + 1)


def _occurrences(words: Counter[str], vocabulary: frozenset[str]) -> int:
    return sum(words[word] for word in words.keys() & vocabulary)


@cache
def _common_words(language: str) -> frozenset[str]:
    return frozenset(islice(_frequencies(language), _COMMON_WORDS))


@cache
def _frequencies(language: str) -> dict[str, float]:
    """Commonest first. Empty for a language that wordfreq lacks, or whose words are not set off by spaces."""
    import wordfreq  # Slow to load.

    if language not in wordfreq.available_languages("small") or language in ("ja", "ko", "zh"):
        return {}
    return wordfreq.get_frequency_dict(language, "small")
