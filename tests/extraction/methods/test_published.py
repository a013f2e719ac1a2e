"""`texsis`, `luiz` and `statistical`, each run whole on the sample."""

import codecs
from pathlib import Path

import pandas as pd
import pytest

import termreview
from extraction.corpus import MonolingualCorpus, ParallelCorpus, Side
from extraction.errors import InputError
from extraction.languages import term_key
from extraction.methods import method_named
from extraction.methods.base import Job
from extraction.progress import silent

SAMPLE = pd.read_csv(Path(termreview.__file__).parent / "sample/data/corpus.tsv", sep="\t")
EACH_METHOD = pytest.mark.parametrize("name", ["texsis", "luiz", "statistical"])


def side(code):
    return Side(code, SAMPLE[code].tolist())


def run(name, corpus, progress=silent):
    method = method_named(name)
    return method.runners[type(corpus)](corpus, Job(method.settle({}), progress=progress))


def pairs(extraction):
    return list(zip(extraction.candidates["source"], extraction.candidates["target"], strict=True))


@EACH_METHOD
@pytest.mark.parametrize(
    ("source", "target", "pair"),
    [
        ("fr", "en", ("huile moteur", "engine oil")),
        ("it", "fr", ("sonda lambda", "sonde lambda")),
        ("nl", "en", ("koelvloeistof", "coolant")),
        ("en", "ja", ("engine", "エンジン")),
    ],
)
def test_a_common_term_ranks_high_with_its_translation(name, source, target, pair):
    assert pair in pairs(run(name, ParallelCorpus(side(source), side(target))))[:100]


@EACH_METHOD
def test_contexts_show_the_pair_in_one_segment(name):
    extraction = run(name, ParallelCorpus(side("fr"), side("en")))
    contexts = extraction.contexts
    assert set(contexts["candidate"]) == set(extraction.candidates.index)
    assert contexts["source_sentence"].equals(contexts["target_sentence"])
    for row in contexts[contexts["candidate"] < 10].itertuples():
        shown = SAMPLE["en"][row.target_sentence][row.target_start : row.target_end]
        assert term_key(shown, "en") == extraction.candidates["target_key"][row.candidate]


@EACH_METHOD
def test_one_language_alone(name):
    assert ("brake pedal", "") in pairs(run(name, MonolingualCorpus(side("en"))))[:100]


@EACH_METHOD
def test_the_same_input_gives_the_same_output_and_progress_only_rises(name):
    corpus, shares = ParallelCorpus(side("fr"), side("nl")), []
    first, second = run(name, corpus), run(name, corpus, lambda stage, done: shares.append(round(done, 9)))
    pd.testing.assert_frame_equal(first.candidates, second.candidates)
    assert [0, *shares, 1] == sorted([0, *shares, 1])


@EACH_METHOD
@pytest.mark.parametrize("sentences", [[], [""], ["12.", "?"]])
def test_text_without_words_gives_no_candidates(name, sentences):
    french = Side("fr", sentences)
    for corpus in (MonolingualCorpus(french), ParallelCorpus(french, Side("en", sentences))):
        assert run(name, corpus).candidates.empty


def test_only_statistical_takes_a_language_of_which_nothing_is_known():
    unknown = Side("qaa", [codecs.encode(sentence, "rot13") for sentence in SAMPLE["en"]])
    corpus = ParallelCorpus(side("fr"), unknown)
    assert ("huile moteur", codecs.encode("engine oil", "rot13")) in pairs(run("statistical", corpus))[:100]
    with pytest.raises(InputError, match="“auto”"):
        run("texsis", corpus)


def test_statistical_keeps_words_with_combining_vowels():
    hindi = Side("hi", ["सुरक्षा पेटी को बाँधें।", "सुरक्षा पेटी की जाँच करें।", "यह सुरक्षा पेटी है।"])
    assert pairs(run("statistical", MonolingualCorpus(hindi)))[0] == ("सुरक्षा पेटी", "")
