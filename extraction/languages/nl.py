from collections import Counter

from extraction.languages.base import Language, words


def agree(adjectives: list[str], noun: str, determiners: Counter[str]) -> list[str] | None:
    """Before a neuter noun, an adjective is cited without its -e: "strafbaar feit"."""
    neuter, common = determiners["het"] + determiners["dit"], determiners["de"] + determiners["deze"]
    if neuter == common:
        return None
    if neuter < common:
        return adjectives
    return [LANGUAGE.singular(word) if word.endswith("e") and word.islower() else word for word in adjectives]


LANGUAGE = Language(
    "nl",
    compounding=True,
    agree=agree,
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
