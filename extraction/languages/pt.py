from extraction.languages.base import Language, endings, words

LANGUAGE = Language(
    "pt",
    head_first=True,
    clitics=r"\bd'",
    articles=words("o a os as um uma de do da dos das d"),
    linkers=words("de do da dos das d' a ao à em"),
    plurals=endings("s> es> ões>ão ães>ão ais>al éis>el eis>el óis>ol is>il eis>il ns>m"),
    contractions=words("do da dos das ao à"),
    abbreviations=words("sr sra dr dra prof art fig pág págs vol cap n aprox ex p"),
    function_words=words("""
        a à ainda algum alguma algumas alguns antes ao aos apenas após as às assim até cada com como da das
        de depois desde desta deste deve devem do dos durante e é ela elas ele eles em enquanto entre era
        essa essas esse esses esta está estão estas este estes etc eu foi foram há isso isto já lhe mais mas
        me menos mesma mesmo muito muitos na não nas nem nenhum nenhuma nesta neste no nos nós nossa nosso
        num numa o onde os ou outra outras outro outros para pela pelas pelo pelos pode podem por porque
        quais qual qualquer quando que quem são se seja sem sempre ser será seu seus sido só sobre sua suas
        tal também tem têm toda todas todo todos um uma vários você
    """),
)
