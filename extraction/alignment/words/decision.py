"""From the chances of links to a plain yes or no."""

import numpy as np
import pandas as pd
import regex

from extraction.alignment.words.links import Links
from extraction.arrays import Flags, Ints, group_maxima
from extraction.languages import language
from extraction.languages.text import Tokens

AGREED = 0.27
SURE = 0.85


def decide(source: Tokens, target: Tokens, links: Links) -> tuple[Ints, Ints]:
    """The source and target tokens of the links that stand."""
    one_sided = np.maximum(links.forward, links.backward) > SURE
    are_content = _is_content(source)[links.sources] & _is_content(target)[links.targets]
    untranslatable = (
        _has_no_counterpart(source, target)[links.sources]
        | _has_no_counterpart(target, source)[links.targets]
    )
    chosen = ((links.agreement() > AGREED) | (one_sided & are_content)) & ~untranslatable
    table = pd.DataFrame({"source": links.sources[chosen], "target": links.targets[chosen]})
    for side, tokens, linked in (("source", source, links.sources), ("target", target, links.targets)):
        hosts = _hosts(tokens, group_maxima(linked, links.agreement(), len(tokens.forms)) > SURE)
        members = pd.DataFrame({side: hosts, "member": np.arange(len(hosts))})
        table = table.merge(members).drop(columns=side).rename(columns={"member": side})
    return table["source"].to_numpy(), table["target"].to_numpy()


def by_sentence(source: Tokens, target: Tokens, sources: Ints, targets: Ints) -> list[list[tuple[int, int]]]:
    """For each sentence pair, its distinct links as positions within it, in order."""
    sentences = source.sentence_of[sources]
    columns = sentences, sources - source.bounds[sentences], targets - target.bounds[sentences]
    found: list[list[tuple[int, int]]] = [[] for _ in source.sentences]
    for sentence, i, j in zip(*(column.tolist() for column in columns), strict=True):
        found[sentence].append((i, j))
    return [sorted(set(links)) for links in found]


def _is_content(tokens: Tokens) -> Flags:
    stop_words = language(tokens.language).stop_words
    is_content = tokens.each(lambda word: word[0].isalnum() and word.lower() not in stop_words, bool)
    return is_content & ~_is_ending(tokens)


def _has_no_counterpart(tokens: Tokens, other: Tokens) -> Flags:
    """Articles, opposite a language that is known to have none."""
    articles = frozenset() if language(other.language).spaced else language(tokens.language).articles
    return tokens.each(lambda word: word.lower() in articles - language(tokens.language).linkers, bool)


def _is_ending(tokens: Tokens) -> Flags:
    matches = regex.compile(language(tokens.language).bound_endings or "(?!)").fullmatch
    return tokens.each(lambda word: bool(matches(word)), bool)


def _hosts(tokens: Tokens, stands_alone: Flags) -> Ints:
    """The token whose links each token takes: itself, or for an ending the word that it is bound to."""
    follows_word = np.roll(_is_content(tokens) | _is_ending(tokens), 1) & ~tokens.opens_sentence
    is_bound = _is_ending(tokens) & follows_word & ~stands_alone
    return np.maximum.accumulate(np.where(is_bound, 0, np.arange(len(is_bound), dtype=np.int32)))
