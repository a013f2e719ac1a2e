from extraction.languages.base import Language, endings, words

LANGUAGE = Language(
    "en",
    clitics=r"'(?:s|re|ve|ll|d|m)\b",
    articles=words("the a an s"),
    linkers=words("of"),
    plurals=endings(
        "s> es> ies>y ves>f ves>fe ses>sis ices>ex ices>ix men>man ia>ion ae>a eet>oot eeth>ooth"
    ),
    gerund_ending="ing",
    abbreviations=words(
        "mr mrs ms dr prof st no nos fig figs eq vol pp p art sec ch approx cf vs e.g i.e al"
    ),
    function_words=words("""
        a about above after again against all almost also although always am among an and another any are as
        at be because been before being below between both but by can cannot could did do does doing done
        during each either else etc even ever every few for from further had has have having he her here hers
        him his how however i if in into is it its itself just least less many may me might more most much
        must my neither no nor not now of off often on once one only onto or other others our out over own
        per rather same several shall she should since so some such than that the their them themselves then
        there therefore these they this those though through thus to too towards under unless until up upon
        us very via was we were what when where whereas whether which while who whom whose why will with
        within without would yet you your 's
    """),
)
