"""What a gold set holds now."""

from collections.abc import Collection

from extraction.corpus import Corpus, MonolingualCorpus, ParallelCorpus, Side
from extraction.evaluation import Comparison, Entry, Gold, Matching, compare
from termreview.gold.models import GoldSet


def entries_of(gold_set: GoldSet, segments: Collection[int] | None = None) -> list[Entry]:
    """The stored and annotated entries, corrected. Given `segments`, what was marked in those alone."""
    counted = gold_set.finished_segments if segments is None else segments
    marked = gold_set.annotations.filter(segment__in=counted).values_list("source", "target")
    entries = dict.fromkeys((source, target) for source, target in [*gold_set.entries, *marked])
    for correction in gold_set.corrections.all() if segments is None else ():
        for source, target in correction.entries:
            if correction.adds:
                entries[source, target] = None
            else:
                entries.pop((source, target), None)
    return list(entries)


def gold_of(gold_set: GoldSet) -> Gold:
    languages = gold_set.source_language, gold_set.target_language
    return Gold(*languages, entries_of(gold_set), gold_set.exhaustive, _annotated_text(gold_set))


def _annotated_text(gold_set: GoldSet) -> Corpus | None:
    if gold_set.sample is None:
        return None
    segments = [gold_set.sample.segments[number] for number in gold_set.finished_segments]
    source = Side(gold_set.source_language, [left for left, _ in segments])
    target = Side(gold_set.target_language, [right for _, right in segments])
    return ParallelCorpus(source, target) if gold_set.paired else MonolingualCorpus(source)


def shared_segments(first: GoldSet, second: GoldSet) -> set[int] | None:
    """The segments that two annotators of one sample have both finished; None for any other two sets."""
    if first.sample_id is None or first.sample_id != second.sample_id:
        return None
    return set(first.finished_segments) & set(second.finished_segments)


def agreement(reference: GoldSet, other: GoldSet, matching: Matching) -> Comparison:
    """One set scored against another, as Macken and others measured their annotators."""
    segments = shared_segments(reference, other)
    gold = Gold(reference.source_language, reference.target_language, entries_of(reference, segments))
    return compare(entries_of(other, segments), gold, matching=matching, ranked=False)
