from collections import Counter

from extraction.languages.base import Language, endings, words

COMMON_SUFFIXES = ("ing", "heid", "ie", "teit", "aar", "eur", "ist", "ij", "uur")
NEUTER_SUFFIXES = ("je", "ment", "sel", "isme", "um")


def agree(adjectives: list[str], noun: str, determiners: Counter[str]) -> list[str] | None:
    """Before a neuter noun, an adjective is cited without its -e: "strafbaar feit"."""
    neuter = determiners["het"] + determiners["dit"] + noun.endswith(NEUTER_SUFFIXES) / 2
    common = determiners["de"] + determiners["deze"] + noun.endswith(COMMON_SUFFIXES) / 2
    if neuter == common:
        return None
    return adjectives if neuter < common else list(map(without_e, adjectives))


def without_e(adjective: str) -> str:
    """Ordinals and superlatives lose more than that to the lemmatiser, and are cited as they are."""
    if not (adjective.endswith("e") and adjective.islower()):
        return adjective
    plain = LANGUAGE.plain_adjective(LANGUAGE.singular(adjective))
    return adjective if adjective.removeprefix(plain) in ("de", "ste") and plain[-1] != "d" else plain


LANGUAGE = Language(
    "nl",
    compounding=True,
    agree=agree,
    adjective_endings=endings("ele>eel ële>eel oze>oos"),
    articles=words("de het een s"),
    linkers=words("van"),
    abbreviations=words("dhr mevr dr prof ir art fig blz nr bijv bv o.a d.w.z m.b.t t.o.v ca resp vgl p"),
    function_words=words("""
        aan al alle alleen als alsook altijd ander andere bij binnen daar daarom dan dat de deze die dit door
        dus echter een eens elk elke en enige enkele enz er geen had hadden hebben heeft hem hen het hier hij
        hoe hun ieder iedere iets ik in indien is je kan kunnen maar mag meer meest men met mij moet moeten
        mogen na naar niet nog nu of om omdat onder ons onze ook op over per reeds sommige te tegen tijdens
        toch tot tussen u uit uw van vanaf veel via volgens voor waar waarbij waarin wanneer waren was wat we
        wel welke werd werden wie wij worden wordt zal ze zeer zelf zich zij zijn zo zoals zodat zonder zou
        zouden zullen
    """),
)
