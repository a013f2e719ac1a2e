from extraction.languages.base import Language, endings, words

LANGUAGE = Language(
    "fr",
    head_first=True,
    clitics=r"\b(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)'|(?<!\brendez)-(?:t-)?(?:le|la|les|vous|ils?|elles?|on|lui|ci|là)\b(?!-)",
    articles=words("le la les l un une de du des d"),
    linkers=words("de d' du des à au aux en"),
    plurals=endings("s> x> aux>al aux>ail"),
    adjective_endings=endings("elle>el ienne>ien ive>if euse>eux ière>ier ale>al ante>ant ente>ent"),
    contractions=words("du des au aux"),
    abbreviations=words("m mm mme mlle dr art fig p pp vol chap cf env ex réf al n no éq"),
    function_words=words("""
        à afin ai ainsi alors après au aucun aucune auquel aussi autre autres aux avait avec avoir beaucoup
        c' ça car ce ceci cela celle celles celui cependant certain certaines certains ces cet cette ceux
        chaque chez comme comment d' dans de déjà depuis des dès donc dont du elle elles en encore entre est
        et étaient était étant etc été être eux il ils j' jamais je jusqu' jusque l' la laquelle le lequel
        les lesquelles lesquels leur leurs lors lorsqu' lorsque lui m' ma mais me même mêmes mes moins mon n'
        ne ni nos notre nous on ont ou où par parce parmi pendant peu peut peuvent plus plusieurs pour
        pourquoi puis qu' quand que quel quelle quelles quelque quelques quels qui s' sa sans se selon sera
        seront ses si soit sont sous sur tel telle telles tels toujours tous tout toute toutes très trop un
        une vers vos votre vous y a
    """),
)
