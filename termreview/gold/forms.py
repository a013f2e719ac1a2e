from pathlib import PurePath
from typing import Any

from django import forms

from extraction.evaluation import Entry
from extraction.formats import language_name
from termreview.gold.models import NAME_LENGTH, GoldSet
from termreview.projects.models import Project
from termreview.review.forms import TermField

LARGEST_SAMPLE = 1_000
LARGEST_LIST_BYTES = 200 * 1024**2
LONGEST_ENTRY = 10_000
COVERAGES = [
    (True, "Exhaustive: every term in the texts"),
    (False, "Partial: some of the terms, as in a client’s termbase"),
]


def coverage_field() -> forms.Field:
    return forms.TypedChoiceField(
        label="Coverage",
        choices=COVERAGES,
        coerce=lambda value: value == "True",
        initial=True,
        widget=forms.RadioSelect,
        help_text="Precision and F1 need an exhaustive set. A partial one calls no candidate wrong.",
    )


class LanguageForm(forms.Form):
    """Asks for a target language only where there is a choice."""

    language = forms.ChoiceField(required=False)

    def __init__(self, project: Project, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = self.language_choices(project)
        widget = forms.Select if len(choices) > 1 else forms.HiddenInput
        self.fields["language"] = forms.ChoiceField(
            label=self.language_label, choices=choices, initial=choices[0][0], required=False, widget=widget
        )
        self.first_language = choices[0][0]

    language_label = "Target language"

    def language_choices(self, project: Project) -> list[tuple[str, str]]:
        return [(code, language_name(code)) for code in project.target_languages] or [("", "")]

    def clean_language(self) -> str:
        return self.cleaned_data["language"] or self.first_language


class ListUploadForm(LanguageForm):
    file = forms.FileField(help_text="A table or termbase, best candidate first.")
    name = forms.CharField(max_length=NAME_LENGTH, required=False, help_text="If empty, the file’s name.")

    field_order = ["file", "name", "language"]

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > LARGEST_LIST_BYTES:
            raise forms.ValidationError(f"A list may be at most {LARGEST_LIST_BYTES // 1024**2} MB.")
        return self.cleaned_data["file"]

    def clean_name(self) -> str:
        file = self.cleaned_data.get("file")
        return self.cleaned_data["name"] or (PurePath(file.name).stem[:NAME_LENGTH] if file else "")


class GoldUploadForm(ListUploadForm):
    file = forms.FileField(
        help_text="TBX, MultiTerm XML, CSV, TSV, XLSX, or lines with # between the languages."
    )
    exhaustive = coverage_field()

    language_label = "The file holds"

    def language_choices(self, project: Project) -> list[tuple[str, str]]:
        alone = [(code, f"{language_name(code)} terms alone") for code in project.languages]
        return [("", "Term pairs"), *alone] if project.target_languages else alone


class FreezeForm(LanguageForm):
    name = forms.CharField(max_length=NAME_LENGTH)


class SampleForm(LanguageForm):
    size = forms.IntegerField(label="Segments", min_value=1, max_value=LARGEST_SAMPLE, initial=50)


class GoldSetForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    exhaustive = coverage_field()


class EntryForm(forms.Form):
    """An entry, in those languages that the set has."""

    def __init__(self, gold_set: GoldSet, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for side, code in (("source", gold_set.source_language), ("target", gold_set.target_language)):
            if code:
                self.fields[side] = TermField(
                    LONGEST_ENTRY, label=language_name(code), widget=forms.TextInput({"lang": code})
                )

    @property
    def entry(self) -> Entry:
        return self.cleaned_data.get("source", ""), self.cleaned_data.get("target", "")
