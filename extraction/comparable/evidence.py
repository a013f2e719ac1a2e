"""Proposing pairs of items, and measuring everything that speaks for or against each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints, numbered
from extraction.comparable.company import SharedDocuments, SharedNeighbours
from extraction.comparable.composition import Lexicon, Matches, coverage, learn_lexicon
from extraction.comparable.inventory import Inventory
from extraction.comparable.similarity import Space, dot_products, entries, tally
from extraction.comparable.spelling import likeness, skeleton
from extraction.ranking.model import Features

ONE_VOTE, SEVERAL_VOTES = 0.35, 0.9
CHANCE_LIKENESS = 0.5


@dataclass(frozen=True)
class Pool:
    """The pairs under consideration, sorted by source."""

    sources: Ints
    targets: Ints
    features: Features


@dataclass(frozen=True)
class Evidence:
    source: Inventory
    target: Inventory
    spelling: Space
    neighbours: SharedNeighbours
    documents: SharedDocuments | None
    meaning: Space | None

    def first_guess(self) -> Matches:
        """The items that are each other's nearest by the evidence that needs no lexicon."""
        sources, targets = map(
            np.concatenate, zip(*(space.mutual_best() for space in self._spaces), strict=True)
        )
        votes = tally(sources, targets, (len(self.source), len(self.target))).tocoo()
        beliefs = np.where(votes.data > 1, SEVERAL_VOTES, ONE_VOTE).astype(np.float32)
        return Matches(votes.row.astype(np.int32), votes.col.astype(np.int32), beliefs)

    def pool(self, believed: Matches) -> Pool:
        """The pairs that any evidence proposes, given what is believed so far."""
        lexicon = learn_lexicon(self.source, self.target, believed)
        profiles = self.neighbours.vectors(lexicon.translations)
        sources, targets = _union(
            [
                *(space.near_pairs() for space in self._spaces),
                self.neighbours.near_pairs(*profiles),
                Space(self.source.parts @ lexicon.translations, self.target.parts).near_pairs(),
                lexicon.part_links.nonzero(),
            ]
        )
        uses = np.minimum(self.source.items.frequencies[sources], self.target.items.frequencies[targets])
        neighbours = dot_products(*profiles, sources, targets)
        del profiles  # A quarter of a gigabyte, at the point where memory peaks.
        features = _narrowed({"neighbours": neighbours, "neighbours_of_common": neighbours * np.log(uses)})
        features |= _narrowed(self._spelling(sources, targets))
        features |= _narrowed(self._composition(lexicon, sources, targets))
        features |= _narrowed(self._shape(sources, targets))
        if self.documents:
            features["documents"] = self.documents.significance(sources, targets)
            features["documents_whole"] = self.documents.cosines(sources, targets)
        if self.meaning:
            margins = self.meaning.margins(sources, targets)
            features |= {"meaning": margins, "meaning_ahead": margins.clip(0)}
        return Pool(sources, targets, features)

    @property
    def _spaces(self) -> list[Space]:
        return [
            space for space in (self.spelling, self.meaning, self.documents and self.documents.space) if space
        ]

    @cached_property
    def _spellings(self) -> list[Ints]:
        """Numbers that are equal where two items are written alike."""
        numbers, _ = numbered(name.lower() for name in (*self.source.names, *self.target.names))
        return np.split(numbers, [len(self.source)])

    def _spelling(self, sources: Ints, targets: Ints) -> Features:
        source, target = self.source, self.target
        orders = (
            (source.sounds, target.sounds),
            (source.mirrored_sounds, target.sounds),
            (source.sounds, target.mirrored_sounds),
        )
        sound = _beyond_chance(
            np.max([likeness(left, right, sources, targets) for left, right in orders], axis=0)
        )
        skeletons = [[skeleton(each) for each in side.sounds] for side in (source, target)]
        consonants = _beyond_chance(likeness(skeletons[0], skeletons[1], sources, targets))
        # A word that one side uses all the time and the other only quotes is not its own translation.
        excess = self._excess(sources, targets)
        quoted = np.where(excess > 0, target.foreignness[targets], source.foreignness[sources])
        copied = self._spellings[0][sources] == self._spellings[1][targets]
        return {
            "spelling": self.spelling.margins(sources, targets),
            "sound": sound,
            "consonants": consonants,
            "quoted": sound * quoted * np.abs(excess),
            "copied": copied * np.abs(excess),
        }

    def _composition(self, lexicon: Lexicon, sources: Ints, targets: Ints) -> Features:
        source, target, translations = self.source, self.target, lexicon.translations
        sizes = source.sizes[sources], target.sizes[targets]
        simple = (sizes[0] == 1) & (sizes[1] == 1)
        forward = coverage(source, target, translations, sources, targets)
        backward = coverage(target, source, csr_array(translations.T), targets, sources)
        links = entries(lexicon.part_links, source.first_parts[sources], target.first_parts[targets])
        return {
            "simple": simple,
            "parts": (forward[0] + backward[0]) / 2 * ~simple,
            "all_parts": np.sqrt(forward[1] * backward[1]) * ~simple,
            "only_a_part": np.abs(forward[1] - backward[1]) * (sizes[0] != sizes[1]),
            "within_terms": links * simple,
            "heads_crossed": self._heads_crossed(translations, sources, targets),
        }

    def _heads_crossed(self, translations: csr_array, sources: Ints, targets: Ints) -> Floats:
        """How well the head translates the other's modifier: "control system", "contrôle du système"."""
        heads, other_heads = self.source.heads[sources], self.target.heads[targets]
        told = (
            (heads >= 0)
            & (other_heads >= 0)
            & (self.source.sizes[sources] > 1)
            & (self.target.sizes[targets] > 1)
        )
        anywhere = dot_products(translations, self.target.parts, heads.clip(0), targets).clip(0, 1)
        return (anywhere - entries(translations, heads.clip(0), other_heads.clip(0))).clip(0) * told

    def _shape(self, sources: Ints, targets: Ints) -> Features:
        source, target = self.source, self.target
        sizes, other_sizes = source.sizes[sources], target.sizes[targets]
        independence = source.independence[sources], target.independence[targets]
        return {
            "frequency": np.log(source.items.frequencies[sources] * target.items.frequencies[targets]) / 2,
            "frequency_gap": np.abs(self._excess(sources, targets)),
            "same_kind": dot_products(source.kinds, target.kinds, sources, targets),
            "size_gap": np.abs(sizes - other_sizes),
            "word_for_phrase": (sizes == 1) != (other_sizes == 1),
            "independence": np.log(independence[0] * independence[1]),
            "independence_gap": np.abs(independence[0] - independence[1]),
            "wholeness_gap": np.abs(source.wholeness[sources] - target.wholeness[targets]),
        }

    def _excess(self, sources: Ints, targets: Ints) -> Floats:
        """The logarithm of how much commoner the source is than the target, each in its own collection."""
        source, target = (
            np.log((side.items.frequencies + 1) / len(side.items.spans), dtype=np.float32)
            for side in (self.source, self.target)
        )
        return source[sources] - target[targets]


def _narrowed(features: Features) -> Features:
    return {name: values.astype(np.float32, copy=False) for name, values in features.items()}


def _beyond_chance(shares: Floats) -> Floats:
    return (shares - CHANCE_LIKENESS).clip(0) / (1 - CHANCE_LIKENESS)


def _union(proposals: Sequence[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    codes = np.unique(
        np.concatenate([sources.astype(np.int64) << 32 | targets for sources, targets in proposals])
    )
    return (codes >> 32).astype(np.int32), (codes & 0xFFFFFFFF).astype(np.int32)
