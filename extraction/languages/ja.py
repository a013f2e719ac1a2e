"""Japanese, which fugashi splits, tags and lemmatises in one pass over the UniDic dictionary."""

import shlex
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import fugashi
import numpy as np
import unidic_lite

from extraction.arrays import bounds_of, numbered
from extraction.languages.base import Language, words
from extraction.languages.text import Tag, Text

# UniDic's classes, from the most specific to the least.
TAGS = {
    "名詞-固有名詞": Tag.PROPN,
    "名詞-数詞": Tag.NUM,
    "名詞-助動詞語幹": Tag.AUX,
    "名詞": Tag.NOUN,
    "代名詞": Tag.PRON,
    "形状詞-助動詞語幹": Tag.AUX,
    "形状詞": Tag.ADJ,
    "形容詞": Tag.ADJ,
    "連体詞": Tag.DET,
    "副詞": Tag.ADV,
    "接続詞": Tag.CCONJ,
    "感動詞": Tag.INTJ,
    "動詞": Tag.VERB,
    "助動詞": Tag.AUX,
    "助詞-接続助詞": Tag.SCONJ,
    "助詞-終助詞": Tag.PART,
    "助詞": Tag.ADP,
    "接頭辞": Tag.PREFIX,
    "接尾辞-名詞的": Tag.SUFFIX,
    "接尾辞-形状詞的": Tag.SUFFIX,
    "接尾辞": Tag.PART,
    "記号": Tag.NOUN,  # Lone letters and rare kanji, which are nearly always part of a name or term.
    "補助記号": Tag.PUNCT,
    "空白": Tag.PUNCT,
}


# A line for each word: the spaces before it, its spelling, its class, its base form and its reading.
KNOWN_WORD = r"%pS\t%m\t%F-[0,1]\t%f[10]\t%f[17]\n"
UNKNOWN_WORD = r"%pS\t%m\t%F-[0,1]\t%m\t%m\n"


@cache  # fugashi never unmaps a dictionary, so each new tagger would cost 200 MB for good.
def analyser() -> fugashi.GenericTagger:
    """MeCab prints only the fields asked for, which is several times as fast as parsing every feature."""
    folder = Path(unidic_lite.DICDIR)
    paths = ["-r", (folder / "mecabrc").as_posix(), "-d", folder.as_posix()]
    formats = ["-O", "", "-F", KNOWN_WORD, "-U", UNKNOWN_WORD, "-E", "."]
    return fugashi.GenericTagger(shlex.join(paths + formats))


def tag_of(word: str, word_class: str) -> Tag:
    if not any(map(str.isalnum, word)):
        return Tag.PUNCT
    return TAGS.get(word_class, TAGS.get(word_class.partition("-")[0], Tag.X))


def tokenise(sentences: Sequence[str], code: str) -> Text:
    parse = analyser().parse
    lengths = []

    def lines_of(sentence: str) -> list[str]:
        lines = parse(sentence).split("\n")[:-1]
        lengths.append(len(lines))
        return lines

    entries, distinct = numbered(chain.from_iterable(map(lines_of, sentences)))
    bounds, fields = bounds_of(lengths), [line.rsplit("\t", 4)[:4] for line in distinct]
    forms, vocabulary = numbered(word for _, word, _, _ in fields)
    lemmas, lemma_names = numbered((base or word).lower() for _, word, _, base in fields)
    tags = np.array([tag_of(word, word_class) for _, word, word_class, _ in fields], np.uint8)
    widths = np.array([len(word) for _, word, _, _ in fields], np.int32)[entries]
    gaps = np.array([len(space) for space, _, _, _ in fields], np.int32)[entries]
    offsets = bounds_of(widths + gaps)
    ends = offsets[1:] - np.repeat(offsets[bounds[:-1]], np.diff(bounds))
    return Text(
        code, sentences, bounds, ends - widths, ends, forms[entries], vocabulary,
        tags[entries], lemmas[entries], lemma_names,
    )  # fmt: skip


def readings(terms: Sequence[str]) -> list[list[str]]:
    """The katakana reading of each word of each term; a word that UniDic lacks is left as written."""
    parse = analyser().parse
    return [[line.rpartition("\t")[2] for line in parse(term).split("\n")[:-1]] for term in terms]


LANGUAGE = Language(
    "ja",
    spaced=False,
    tokeniser=tokenise,
    bound_endings=r"(?![はをのがもにとでやへ]$|から|まで|など|より|こと|[こそ]の|また)\p{Hiragana}{1,2}|[年月日]",
    linkers=words("の"),
    function_words=words("""
        の に は を た が で て と し れ さ も な だ や へ か ば ず から まで より など ます ませ まし です
        ある あり あっ いる い おり する せ なる なっ なり なく ない れる られ られる いう いっ よう よる よっ
        こと もの ため とき ところ ほか うち これ それ この その また および 及び または ただし ください
        できる でき お ご ら 等 等々 場合 際 ほど のみ だけ たち
    """),
)
