"""Rule-based chunks: phrases that neither overlap nor nest, such as "by the front wheels"."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from extraction.arrays import Flags, Ints, bounds_of, numbered, ranges
from extraction.languages import language
from extraction.languages.text import Tag, Text
from extraction.progress import Progress, silent

Kind = IntEnum("Kind", "NP PP VP AP OTHER", start=0)

NOUN = "<NOUN|PROPN>"
HEAD_FIRST_NOUNS = f"<DET>*<NUM>?<ADJ>*{NOUN}<NOUN|PROPN|ADJ>*"
HEAD_LAST_NOUNS = f"(<DET>+<VERB>?)?<NUM>?<ADJ|NOUN|PROPN>*{NOUN}"
JAPANESE_NOUNS = f"<NUM>*<PREFIX|ADJ>*{NOUN}<NOUN|PROPN|PREFIX|SUFFIX>*"
WITH_PREPOSITIONS = """
    PP: {{<ADP>{nouns}}}
    NP: {{{nouns}}}
    VP: {{<ADP|PART>?<AUX|VERB>+{after_verbs}}}
    AP: {{<ADV>*<ADJ>+}}
"""
HEAD_FIRST = WITH_PREPOSITIONS.format(nouns=HEAD_FIRST_NOUNS, after_verbs="<ADV>*")
HEAD_LAST = WITH_PREPOSITIONS.format(nouns=HEAD_LAST_NOUNS, after_verbs="")
JAPANESE = f"""
    PP: {{{JAPANESE_NOUNS}<ADP>+}}
    NP: {{{JAPANESE_NOUNS}}}
    VP: {{<VERB><VERB|AUX>*}}
    AP: {{<ADJ>+<AUX>*}}
"""
NEVER_IN_A_CHUNK = (Tag.PUNCT, Tag.CCONJ, Tag.SCONJ, Tag.PRON, Tag.SYM, Tag.X)
CONTENT = (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.ADV, Tag.NUM, Tag.PREFIX, Tag.SUFFIX)


@dataclass(frozen=True)
class Chunks:
    """A text cut into chunks. Every token is in exactly one."""

    text: Text
    bounds: Ints
    """Chunk `n` holds the tokens from `bounds[n]` up to `bounds[n + 1]`."""
    kinds: Ints

    @cached_property
    def of_token(self) -> Ints:
        return np.repeat(np.arange(len(self.kinds), dtype=np.int32), np.diff(self.bounds))

    @cached_property
    def sentence_bounds(self) -> Ints:
        return np.searchsorted(self.bounds, self.text.bounds).astype(np.int32)

    @cached_property
    def content(self) -> Flags:
        """For each token, whether it is a content word."""
        return np.isin(self.text.tags, CONTENT)

    @cached_property
    def nominal(self) -> Flags:
        return self.kinds <= Kind.PP

    @cached_property
    def attached(self) -> Flags:
        """Whether each chunk makes an NP + PP with the one before. "From its support" does not."""
        text, declared = self.text, language(self.text.language)
        words = [word.lower() for word in text.vocabulary]
        if declared.code == "ja":
            linker = np.array([word in declared.linkers for word in words], bool)
            joins = self.nominal & linker[text.forms[self.bounds[:-1] - 1]]
        else:
            article = np.array([word.rstrip("'") in declared.articles for word in words], bool)
            pointing = np.flatnonzero((text.tags == Tag.DET) & ~article[text.forms])
            joins = self.kinds == Kind.PP
            joins[self.of_token[pointing]] = False
        return joins & np.roll(self.nominal, 1) & ~np.isin(self.bounds[:-1], text.bounds)


def chunk(text: Text, progress: Progress = silent) -> Chunks:
    """The rules read only tags and never cross punctuation, so each distinct stretch is parsed once."""
    declared = language(text.language)
    parse = _parser(JAPANESE if declared.code == "ja" else HEAD_FIRST if declared.head_first else HEAD_LAST)
    cuts = np.union1d(text.bounds, np.flatnonzero(np.isin(text.tags, NEVER_IN_A_CHUNK))).tolist()
    tags = text.tags.tobytes()
    stretches, distinct = numbered(tags[start:end] for start, end in pairwise(cuts))
    parsed: list[list[tuple[int, int]]] = []
    for stretch in distinct:
        if len(parsed) % 2000 == 0:
            progress("Chunking", len(parsed) / len(distinct))
        parsed.append(parse(stretch))
    firsts = bounds_of([len(chunks) for chunks in parsed])
    table = np.array([found for chunks in parsed for found in chunks], np.int32).reshape(-1, 2)
    lengths, kinds = table[ranges(firsts[stretches], firsts[stretches + 1])].T
    return Chunks(text, bounds_of(lengths), kinds)


@cache
def _parser(grammar: str) -> Callable[[bytes], list[tuple[int, int]]]:
    """A function from tags to the length and kind of each chunk."""
    from nltk import RegexpParser, Tree  # Takes a second, which the other methods need not wait for.

    parser = RegexpParser(grammar)
    tagged = [("", tag.name) for tag in Tag]
    return lambda tags: [
        (len(node), Kind[node.label()]) if isinstance(node, Tree) else (1, Kind.OTHER)
        for node in parser.parse([tagged[tag] for tag in tags])
    ]
