"""Language codes and names, as files and users spell them."""

import re
import unicodedata
from functools import cache, lru_cache

import langcodes
from babel import Locale, localedata

from extraction.errors import InputError

_CODE = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?", re.IGNORECASE)
_INTERFACE_LANGUAGES = ("en", "fr", "de", "es", "it", "nl", "pt", "ja", "zh", "ru", "pl")
_COUNTRY_SLIPS = {"jp": "ja", "cn": "zh", "cz": "cs", "dk": "da", "gr": "el", "ua": "uk"}


@lru_cache(maxsize=4096)
def tidy_code(code: str) -> str:
    """Spell a file's code the standard way (`PT_br` is `pt-BR`, `fra` is `fr`); keep it if it is no code."""
    code = code.strip().replace("_", "-")
    try:
        return langcodes.Language.get(code, normalize=len(code.partition("-")[0]) == 3).to_tag()
    except ValueError:
        return code.lower()


def is_code(code: str) -> bool:
    return langcodes.tag_is_valid(code.strip()) and base_language(code) != "und"


def normalise_code(code: str) -> str:
    """The standard spelling of a code that the user gave."""
    if not is_code(code):
        raise InputError(f"“{code}” is not a language code. Use one such as fr, ja or en-GB.")
    return tidy_code(code)


@lru_cache(maxsize=4096)
def base_language(code: str) -> str:
    """`en` for `en-GB`."""
    return tidy_code(code).partition("-")[0]


@cache
def script_of(code: str) -> str:
    """The ISO 15924 name of the script that a language is usually written in."""
    return langcodes.Language.get(code).maximize().script or "Latn"


def language_name(code: str) -> str:
    """The English name, with the region if there is one: "French (Canada)"."""
    english = Locale("en")
    base, *subtags = tidy_code(code).split("-")
    if base not in english.languages:
        return code
    details = [english.territories.get(tag) or english.scripts.get(tag) or tag for tag in subtags]
    return english.languages[base] + (f" ({', '.join(details)})" if details else "")


def code_for(label: str) -> str | None:
    """The language that a label such as `FR`, `fr_CA`, `Français` or `English (UK)` stands for."""
    spelt = label.strip().replace("_", "-")
    if _CODE.fullmatch(spelt):
        base = _COUNTRY_SLIPS.get(spelt.lower(), tidy_code(spelt))
        if len(base_language(base)) == 2 and is_code(base):
            return base
        if "-" in spelt and is_code(spelt):
            return base
    name, *rest = words_of(label) or [""]
    if code := _languages_by_name().get(" ".join([name, *rest])):
        return code
    if (code := _languages_by_name().get(name)) and (variant := _variants_by_name().get(" ".join(rest))):
        return f"{code}-{variant}"
    return None


def words_of(label: str) -> list[str]:
    """The words of a heading or field name, without case or accents."""
    letters = unicodedata.normalize("NFKD", label.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


@cache
def _languages_by_name() -> dict[str, str]:
    """Names in the usual interface languages, for the languages with a two-letter code."""
    return {
        " ".join(words_of(name)): tidy_code(code)
        for locale in reversed(_INTERFACE_LANGUAGES)
        for code, name in localedata.load(locale)["languages"].items()
        if len(code.partition("_")[0]) == 2
    }


@cache
def _variants_by_name() -> dict[str, str]:
    names = {"uk": "GB", "usa": "US", "simplified": "Hans", "traditional": "Hant"}
    for locale in _INTERFACE_LANGUAGES:
        for region, name in localedata.load(locale)["territories"].items():
            names[region.lower()] = names[" ".join(words_of(name))] = region
    return names
