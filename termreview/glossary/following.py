"""Making the glossary follow the verdicts: an accepted pair is placed in it, and any other is withheld."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from extraction.languages import term_key
from termreview.glossary.entries import Entry, load_by_keys, save
from termreview.glossary.models import Concept, Term
from termreview.projects.models import Project
from termreview.review.models import IN_GLOSSARY, WHOLE_TERM, Decision, Outcome, Pair
from termreview.review.selectors import outcomes_of
from termreview.review.verdicts import Change

STATUSES = {
    Outcome.PREFERRED.value: (Term.Status.PREFERRED, ""),
    Outcome.ADMITTED.value: (Term.Status.ADMITTED, ""),
    Outcome.FORBIDDEN.value: (Term.Status.FORBIDDEN, Term.Status.SUPERSEDED),
}
"""The status that each outcome gives a term, and another that it leaves as it is."""


def follow(project: Project, changes: Sequence[Change]) -> None:
    accepted = [
        each.verdict.decision for each in changes if each.verdict and each.verdict.outcome in IN_GLOSSARY
    ]
    keys = {change.pair[0] for change in changes} | {_long_form_key(project, each) for each in accepted}
    shelf = _Shelf(project, load_by_keys(project, keys - {""}))
    for decision in sorted(accepted, key=lambda decision: decision.pk):
        shelf.place(decision)
    shelf.withdraw({change.pair for change in changes} - {decision.pair for decision in accepted})
    save(project, list(shelf.changed))


class _Shelf:
    """The entries that some changes may touch, by the keys of their source terms."""

    def __init__(self, project: Project, entries: Sequence[Entry]) -> None:
        self.project, self.source = project, project.source_language
        self.changed: dict[Entry, None] = {}
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._index(entry)

    def _index(self, entry: Entry) -> None:
        for term in entry.terms:
            for key in {term.key, term.long_form_key} - {""} if term.language == self.source else ():
                if entry not in self.by_key[key]:
                    self.by_key[key].append(entry)

    def place(self, decision: Decision) -> None:
        entry = self._home(decision)
        judged = sources = self._show(entry, decision, "source", self.source, decision.source_key)
        if decision.language:
            judged = self._show(entry, decision, "target", decision.language, decision.target_key)
        # A pair that is forbidden for its source's sake says nothing against the translation.
        blames_source = decision.language and all(term.forbidden for term in sources)
        statuses = STATUSES[decision.outcome]
        if not blames_source and not any(term.pk and term.status in statuses for term in judged):
            judged[0].status = statuses[0]
            self.changed[entry] = None
        self._index(entry)

    def _home(self, decision: Decision) -> Entry:
        entries = self.by_key[decision.source_key] or self.by_key[_long_form_key(self.project, decision)]
        with_target = [entry for entry in entries if entry.find(*decision.translation)]
        return next(iter(with_target + entries), None) or Entry(Concept(project=self.project))

    def _show(self, entry: Entry, decision: Decision, side: str, language: str, key: str) -> list[Term]:
        terms = entry.find(language, key)
        if not terms:
            terms = [_new_term(decision, side, language, key)]
            if side == "source":
                terms[0].status = Term.Status.ADMITTED if entry.terms_in(language) else Term.Status.PREFERRED
            entry.terms += terms
        for term in terms:
            if term.withheld or not term.pk:
                # It may come back because its spelling was corrected after an undo.
                term.text = getattr(decision, side) if len(terms) == 1 else term.text
                term.withheld = False
                self.changed[entry] = None
        return terms

    def withdraw(self, pairs: set[Pair]) -> None:
        touched = [
            (entry, pair)
            for pair in pairs
            for entry in self.by_key[pair[0]]
            if pair[1:] == WHOLE_TERM or entry.find(*pair[1:])
        ]
        if not touched:
            return
        keys = {term.key for entry, _ in touched for term in entry.terms if term.language == self.source}
        live = {pair for pair, outcome in outcomes_of(self.project, keys).items() if outcome in IN_GLOSSARY}
        for entry, pair in touched:
            for term in self._unsupported(entry, pair, live):
                term.withheld = True
                self.changed[entry] = None

    def _unsupported(self, entry: Entry, pair: Pair, live: set[Pair]) -> Iterator[Term]:
        """The pair's terms, unless another of the entry's pairs still holds them."""
        source_key, language, target_key = pair
        translations = [WHOLE_TERM, *((term.language, term.key) for term in entry.terms)]
        if not any((source_key, *translation) in live for translation in translations):
            yield from entry.find(self.source, source_key)
        sources = [term.key for term in entry.terms if term.language == self.source]
        if not any((source, language, target_key) in live for source in sources):
            yield from entry.find(language, target_key)


def _new_term(decision: Decision, side: str, language: str, key: str) -> Term:
    long_form = decision.evidence.get(f"{side}_long_form", "")
    return Term(
        language=language,
        text=getattr(decision, side),
        key=key,
        part_of_speech=decision.evidence.get("part_of_speech", ""),
        context=decision.evidence.get(f"{side}_context", ""),
        type=Term.Type.ACRONYM if long_form else "",
        note=long_form and f"Stands for: {long_form}",
        long_form_key=long_form and term_key(long_form, language),
    )


def _long_form_key(project: Project, decision: Decision) -> str:
    long_form = decision.evidence.get("source_long_form", "")
    return long_form and term_key(long_form, project.source_language)
