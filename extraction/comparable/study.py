"""Reading both collections, and setting up each kind of evidence that they allow."""

from dataclasses import dataclass

from extraction.arrays import Floats
from extraction.comparable.company import SharedDocuments, SharedNeighbours
from extraction.comparable.evidence import Evidence
from extraction.comparable.inventory import Inventory, take_inventory
from extraction.comparable.meaning import meaning_space, meanings
from extraction.comparable.pairing import FEWEST_DOCUMENT_PAIRS, Pairing, pair_documents
from extraction.comparable.similarity import Space
from extraction.comparable.size import nothing_found
from extraction.comparable.spelling import bags, fragments
from extraction.corpus import ComparableCorpus, Side
from extraction.encoder import Encoder
from extraction.encoder.lemmas import LemmaVectors, lemma_vectors
from extraction.encoder.reading import read
from extraction.languages.analysis import analyse
from extraction.languages.tagging import can_tag
from extraction.languages.untagged import untagged
from extraction.progress import Progress, silent, within
from extraction.terms.repeats import without_repeats
from extraction.threads import in_threads


@dataclass(frozen=True)
class ComparableStudy:
    evidence: Evidence
    pairing: Pairing
    lemma_vectors: list[LemmaVectors | None]


def study_collections(
    corpus: ComparableCorpus, encoder: Encoder | None, progress: Progress = silent
) -> ComparableStudy:
    progress("Pairing documents", 0)
    pairing = pair_documents(corpus)
    progress("Finding terms", 0.03)
    facing = (corpus.source, corpus.target), (corpus.target, corpus.source)
    sides = list(in_threads(lambda pair: _inventory(pair[0], pair[1].language, encoder), facing))

    meaning, vectors = _read(sides, encoder, within(progress, 0.25, 0.85))
    progress("Comparing spellings", 0.85)
    spelling = Space(*bags(*(list(map(fragments, side.names, side.sounds)) for side in sides)))
    progress("Comparing contexts", 0.9)
    documents = None
    if len(pairing.pairs) >= FEWEST_DOCUMENT_PAIRS:
        documents = SharedDocuments(sides, pairing.pairs_of_sentences(corpus), len(pairing.pairs))
    evidence = Evidence(sides[0], sides[1], spelling, SharedNeighbours(sides), documents, meaning)
    return ComparableStudy(evidence, pairing, vectors)


def _inventory(side: Side, other_language: str, encoder: Encoder | None) -> Inventory:
    # Boilerplate is blanked rather than dropped, so that each sentence keeps its position.
    first_of_kind = set(without_repeats([side])[1].tolist())
    sentences = [text if number in first_of_kind else "" for number, text in enumerate(side.sentences)]
    code = side.language
    text = analyse(sentences, code, encoder) if can_tag(code, encoder) else untagged(sentences, code)
    inventory = take_inventory(text, other_language)
    if not inventory.is_term.any():
        raise nothing_found()
    return inventory


def _read(
    sides: list[Inventory], encoder: Encoder | None, progress: Progress
) -> tuple[Space | None, list[LemmaVectors | None]]:
    if not encoder:
        return None, [None, None]
    of_items: list[Floats] = []
    of_lemmas: list[LemmaVectors | None] = []
    for number, side in enumerate(sides):
        own = within(progress, number / 2, (number + 1) / 2)
        (reading,) = read(encoder, [side.items.text], within(own, 0, 0.6))
        of_lemmas.append(lemma_vectors(encoder, side.items.text, reading))
        of_items.append(meanings(side, encoder, reading, within(own, 0.6, 1)))
    return meaning_space(*of_items), of_lemmas
