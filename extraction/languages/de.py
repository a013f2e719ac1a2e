import re
from collections import Counter

from extraction.languages.base import Language, words

# By the ending that each gender gives an adjective: its telling determiners, and its nouns' suffixes.
GENDERS = {
    "e": (
        words("die eine einer zur diese keine"),
        ("ung", "heit", "keit", "schaft", "ion", "tät", "ik", "ie", "e"),
    ),
    "er": (words("den einen diesen keinen"), ("or", "ismus", "ling", "er")),
    "es": (words("das ins ans"), ("chen", "lein", "um", "ment", "em")),
}
CASE_ENDING = re.compile("e[mnrs]?$")


def agree(adjectives: list[str], noun: str, determiners: Counter[str]) -> list[str] | None:
    """The strong nominative: "elektrischer Antrieb"."""
    votes = {
        ending: sum(determiners[word] for word in articles) + noun.endswith(suffixes) / 2
        for ending, (articles, suffixes) in GENDERS.items()
    }
    ending = max(votes, key=votes.__getitem__)
    if not votes[ending]:
        return None
    # A capital marks a place name's adjective, such as "Schweizer", which never changes.
    return [word if word[0].isupper() else CASE_ENDING.sub(ending, word) for word in adjectives]


LANGUAGE = Language(
    "de",
    compounding=True,
    capital_nouns=True,
    adjective_suffixes=("isch", "lich", "ig", "bar", "los", "sam", "haft", "ell", "iv"),
    agree=agree,
    articles=words("der die das des dem den ein eine eines einer"),
    linkers=words("der des von"),
    contractions=words("der des"),
    abbreviations=words("dr prof abb abs art bzw ca d.h evtl ggf inkl kap nr s sog u.a vgl z z.b b max min"),
    function_words=words("""
        aber alle allen aller alles als also am an andere anderen auch auf aus bei beim bereits bis bzw da
        dabei damit dann darf das dass dem den denn der deren des dessen die dies diese diesem diesen dieser
        dieses doch dort durch ein eine einem einen einer eines einige er es etwa für gegen haben hat hatte
        hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer im immer in ins ist je jede jedem jeden jeder jedes
        jedoch kann kein keine können man mehr mit muss müssen nach nicht noch nur ob oder ohne sehr sein
        seine seinem seinen seiner seit sich sie sind so solche soll sollte sondern sowie über um und uns
        unter usw viele vom von vor während war waren was weil welche wenn werden wie wieder wir wird wo
        wurde wurden zu zum zur zwischen
    """),
)
