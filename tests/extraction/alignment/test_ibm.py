from random import Random

import numpy as np
import pytest

from extraction.alignment import ibm
from extraction.alignment.ibm.symmetrise import Directions
from extraction.languages.analysis import analyse


def invented_corpus(size):
    """A translation that swaps the first two words, writes two for word 0, and adds one from nowhere."""
    random = Random(0)
    sources, targets, links = [], [], []
    for _ in range(size):
        words = random.sample(range(30), random.randint(4, 9))
        order = [1, 0, *range(2, len(words))]
        target = [(at, name) for at in order for name in ([f"t{words[at]}"] if words[at] else ["ta", "tb"])]
        target.insert(random.randint(0, len(target)), (None, random.choice(["uh", "um"])))
        sources.append(" ".join(f"s{word}" for word in words))
        targets.append(" ".join(name for _, name in target))
        links.append({(at, place) for place, (at, _) in enumerate(target) if at is not None})
    source, target = analyse(sources, "en"), analyse(targets, "en")
    truth = {(source.bounds[n] + i, target.bounds[n] + j) for n, own in enumerate(links) for i, j in own}
    return source, target, truth


def as_set(links):
    return set(map(tuple, links.tolist()))


def test_model_4_learns_reordering_and_fertility():
    source, target, truth = invented_corpus(300)
    directions = ibm.align_both_ways(source, target)
    assert as_set(directions.union()) == truth
    assert as_set(directions.intersection()) < truth


def test_a_corpus_aligned_in_parts_keeps_its_numbering(monkeypatch):
    monkeypatch.setattr(ibm, "PART_CELLS", 10_000)
    source, target, truth = invented_corpus(600)
    assert len(list(ibm.parts_of(source, target))) > 2
    assert len(as_set(ibm.align_both_ways(source, target).union()) ^ truth) < len(truth) / 100


def test_empty_and_overlong_sentences_stay_unaligned():
    source, target = analyse(["", "word " * 200, "brake"], "en"), analyse(["mot", "mot", "frein"], "fr")
    assert as_set(ibm.align_both_ways(source, target).union()) == {(200, 2)}


def test_raising_from_progress_cancels_between_rounds():
    def cancel_half_way(stage, done):
        if done > 0.5:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        ibm.align_both_ways(*invented_corpus(20)[:2], cancel_half_way)


def test_the_three_symmetrisations():
    directions = Directions(np.int32([0, 1, 1, 4, 0]), np.int32([0, 1, -1, 0, 3]), np.int32([0, 5]))
    agreed = {(0, 0), (1, 1), (3, 4)}
    assert as_set(directions.intersection()) == agreed
    assert (
        as_set(directions.union())
        == as_set(directions.grow_diag_final())
        == agreed | {(2, 1), (4, 0), (0, 3)}
    )


def test_growing_drops_a_far_link_between_words_that_are_already_taken():
    directions = Directions(np.int32([0, 3, 2]), np.int32([0, 1, 2, 2]), np.int32([0, 3]))
    assert as_set(directions.union()) - as_set(directions.grow_diag_final()) == {(1, 3)}
