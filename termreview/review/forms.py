from typing import Any

from django import forms

from extraction.formats import clean
from termreview.review.models import IN_GLOSSARY, LEFT_OUT, LONGEST_TERM, Comment, Outcome, Workbench
from termreview.review.table import ACCEPT, STATUSES, Query

SORTS = ["rank", "source", "target", "frequency"]
PARTS_OF_SPEECH = ["noun", "verb", "adjective", "other"]


def choices(names: list[str]) -> list[tuple[str, str]]:
    return [(name, name.capitalize()) for name in names]


def outcomes(*allowed: Outcome) -> list[tuple[str, str]]:
    return [(outcome.value, outcome.label) for outcome in allowed]


class TermField(forms.CharField):
    """Text that is cleaned as the corpus was, so that a pasted term meets its occurrences."""

    def __init__(self, max_length: int = LONGEST_TERM, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: object) -> str:
        return clean(super().to_python(value) or "")


class EntryForm(forms.Form):
    """One entry of the focus view's outbox."""

    token = forms.UUIDField()
    kind = forms.ChoiceField(choices=choices(["answer", "not_a_term", "skip", "undo"]))


class CardForm(forms.Form):
    key = forms.CharField(strip=False)
    source = TermField()


class ChoiceForm(forms.Form):
    key = forms.CharField(strip=False, required=False)
    target = TermField(required=False)
    outcome = forms.ChoiceField(choices=outcomes(*IN_GLOSSARY, Outcome.WRONG, Outcome.PASSED))


class QueryForm(forms.Form):
    search = TermField(required=False, widget=forms.SearchInput)
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *choices(["open", *STATUSES])])
    part_of_speech = forms.ChoiceField(required=False, choices=[("", "Any"), *choices(PARTS_OF_SPEECH)])
    min_frequency = forms.IntegerField(label="Seen at least", required=False, min_value=1, max_value=10**9)
    shortlisted = forms.BooleanField(label="Shortlist only", required=False)
    sort = forms.ChoiceField(
        required=False, choices=choices([*SORTS, *(f"-{name}" for name in SORTS)]), widget=forms.HiddenInput
    )

    def query(self) -> Query:
        """A filter that is not valid is shown with its error, and left out."""
        self.is_valid()
        return Query(**self.cleaned_data)


class BulkForm(forms.Form):
    run = forms.IntegerField()
    outcome = forms.ChoiceField(choices=[(ACCEPT, "Accept"), *outcomes(*IN_GLOSSARY, *LEFT_OUT)])
    everything = forms.BooleanField(required=False)


class SearchForm(forms.Form):
    source = TermField(required=False, widget=forms.SearchInput)
    target = TermField(required=False, widget=forms.SearchInput)


class PairForm(forms.Form):
    source = TermField()
    target = TermField()
    source_context = TermField(max_length=20_000, required=False, widget=forms.HiddenInput)
    target_context = TermField(max_length=20_000, required=False, widget=forms.HiddenInput)


class SettlementForm(forms.Form):
    decision = forms.IntegerField()
    outcome = forms.ChoiceField(choices=outcomes(*IN_GLOSSARY, *LEFT_OUT))


class UndoForm(forms.Form):
    token = forms.UUIDField()


class CommentForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Comment
        fields = ["text"]
        widgets = {"text": forms.Textarea(attrs={"rows": 3})}


class BlindShareForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Workbench
        fields = ["blind_share"]
