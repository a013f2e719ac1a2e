from extraction.languages.base import Language, words

LANGUAGE = Language(
    "de",
    "German",
    compounding=True,
    capital_nouns=True,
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
