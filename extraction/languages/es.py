from extraction.languages.base import Language, endings, words

LANGUAGE = Language(
    "es",
    head_first=True,
    articles=words("el la los las un una de del"),
    linkers=words("de del a al en"),
    plurals=endings("s> es> ces>z ones>ón enes>én eses>és anes>án ines>ín"),
    contractions=words("del al"),
    abbreviations=words("sr sra srta dr dra ud uds art fig pág págs vol cap núm aprox ej p"),
    function_words=words("""
        a al algo algún alguna algunas algunos ante antes aquí así aunque cada como cómo con cual cuales
        cualquier cuando de debe deben del desde después donde durante e el él ella ellas ello ellos en entre
        era es esa esas ese eso esos esta está están estas este esto estos etc fue ha han hasta hay la las le
        les lo los más me mediante menos mi mientras misma mismo muchas mucho muchos muy ni ningún ninguna no
        nos nuestra nuestro o otra otras otro otros para pero por porque puede pueden que qué quien se sea
        según ser si sí sido siempre sin sobre solo son su sus tal también tan tanto toda todas todo todos
        tras u un una unas uno unos usted varias varios y ya yo
    """),
)
