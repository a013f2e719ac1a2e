from extraction.languages.base import Language, endings, words

LANGUAGE = Language(
    "it",
    head_first=True,
    clitics=r"\b(?:[cdlnsv]|un|all|coll|dall|dell|nell|sull|quest|quell|nessun|ciascun|senz|com|dov|cos)'",
    articles=words("il lo la i gli le l un uno una di d del dello della dell dei degli delle"),
    linkers=words("di d' del dello della dell' dei degli delle a al allo alla all' ai agli alle da in"),
    plurals=endings("i>o i>e i>a i>io e>a chi>co ghi>go che>ca ghe>ga ce>cia ge>gia"),
    contractions=words("del dello della dell' dei degli delle al allo alla all' ai agli alle"),
    abbreviations=words("sig dott prof ing art fig pag pagg vol cap cfr es n p ca rif"),
    function_words=words("""
        a ad agli ai al alcune alcuni all' alla alle allo altra altre altri altro anche ancora avere c' che
        chi ci ciascun ciascuna ciò come con cui d' da dagli dai dal dall' dalla dalle dallo degli dei del
        dell' della delle dello deve devono di dopo dove durante e è ecc ed era essa essere essi esso fino
        fra già gli ha hanno i il in inoltre io l' la le lo loro ma mentre mi molti molto ne negli nei nel
        nell' nella nelle nello nessun nessuna noi non nostra nostro o ogni oppure per perché più poi possono
        può quale quali qualche qualsiasi quando quanto quella quelle quelli quello quest' questa queste
        questi questo quindi sarà se sempre senza si sia solo sono stessa stesso su sua sue sugli sui sul
        sull' sulla sulle sullo suo suoi tale tali tra tutta tutte tutti tutto un un' una uno vi viene
    """),
)
