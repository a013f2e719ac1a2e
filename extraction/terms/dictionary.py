"""Choosing, from a term's attested spellings, the one to show."""

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray

from extraction.arrays import Ints, first_of_each
from extraction.languages import language
from extraction.languages.text import Tag, Tags, Text
from extraction.terms.citation import Citer
from extraction.terms.folding import HASH_BASE, Terms, citation_forms, mixed_in
from extraction.terms.spans import Spans

PLURAL_WEIGHT = 0.15  # A plural is shown only if it is some seven times as common as the singular.
CAPITALS_WEIGHT = 0.1
MOST_VARIANTS = 4
NOMINAL = (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB)
PARTS_OF_SPEECH = {Tag.VERB: "verb", Tag.ADJ: "adjective", Tag.NOUN: "noun"}


def describe(terms: Terms, wanted: Ints) -> pd.DataFrame:
    """The `form`, `variants` and `part_of_speech` of the wanted terms, indexed by term."""
    spellings = _spellings(terms, wanted)
    best = spellings.drop_duplicates("term")
    forms = _forms(terms, best)
    seen: dict[int, dict[str, str]] = {}
    for term, written in zip(spellings["term"].tolist(), spellings["written"], strict=True):
        seen.setdefault(term, {}).setdefault(written.lower(), written)
    variants = [
        tuple([written for lowered, written in others.items() if lowered != form.lower()][:MOST_VARIANTS])
        for form, others in zip(forms, seen.values(), strict=True)
    ]
    kinds = [PARTS_OF_SPEECH[kind] for kind in terms.kinds[best["span"]].tolist()]
    columns = {"form": forms, "variants": variants, "part_of_speech": kinds}
    return pd.DataFrame(columns, index=best["term"].to_numpy(), dtype=object)


def written_as(text: Text, spans: Spans) -> list[str]:
    places = text.sentence_of[spans.starts], text.starts[spans.starts], text.ends[spans.ends - 1]
    return [
        text.sentences[sentence][start:end].replace("’", "'").replace("' ", "'")
        for sentence, start, end in zip(*(column.tolist() for column in places), strict=True)
    ]


def _forms(terms: Terms, best: pd.DataFrame) -> list[str]:
    text, spans = terms.text, terms.spans[best["span"].to_numpy()]
    places = best["written"].tolist(), spans.starts.tolist(), spans.ends.tolist(), best["count"].tolist()
    forms = list(map(Citer(text).cite, *places))
    lone = np.flatnonzero(terms.kinds[best["span"]] != Tag.NOUN)
    citations, names = citation_forms(text, spans.starts[lone])
    for row, citation, form in zip(lone, citations, text.forms[spans.starts[lone]], strict=True):
        if names[citation] != text.vocabulary[form]:
            forms[row] = names[citation]
    return forms


def _spellings(terms: Terms, wanted: Ints) -> pd.DataFrame:
    """The distinct spellings of each wanted term, the fittest to show first."""
    text, declared = terms.text, language(terms.text.language)
    is_wanted = np.zeros(terms.count, bool)
    is_wanted[wanted] = True
    chosen = np.flatnonzero(is_wanted[terms.of_span]).astype(np.int32)
    spans = terms.spans[chosen]
    owners, kinds = terms.of_span[chosen], terms.kinds[chosen]
    spellings, distinct = pd.factorize(_signatures(text.forms, spans.starts, spans.ends, kinds, owners))
    firsts, counts = first_of_each(spellings, len(distinct)), np.bincount(spellings)
    spans = spans[firsts]

    weights = counts * PLURAL_WEIGHT ** spans.total(
        text.each(declared.is_inflected, bool) & np.isin(text.tags, NOMINAL)
    )
    weights *= CAPITALS_WEIGHT ** spans.total(~text.each(str.islower, bool))
    columns = {
        "term": owners[firsts],
        "span": chosen[firsts],
        "count": counts,
        "weight": -weights,
    }
    table = (
        pd.DataFrame(columns).sort_values(["term", "weight", "span"]).groupby("term").head(MOST_VARIANTS * 2)
    )
    return table.assign(
        written=pd.array(written_as(text, terms.spans[table["span"].to_numpy()]), dtype=object)
    )


@njit(cache=True, nogil=True)
def _signatures(forms: Ints, starts: Ints, ends: Ints, kinds: Tags, terms: Ints) -> NDArray[np.uint64]:
    """Equal for the spans that are one term, of one kind, in the same words."""
    signatures = np.empty(len(starts), np.uint64)
    for span in range(len(starts)):
        signature = mixed_in(mixed_in(HASH_BASE, terms[span]), kinds[span])
        for token in range(starts[span], ends[span]):
            signature = mixed_in(signature, forms[token])
        signatures[span] = signature
    return signatures
