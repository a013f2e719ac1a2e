from typing import Any

from django import forms

from extraction import formats
from termreview.glossary.entries import Entry
from termreview.glossary.exporting import CANDIDATES, GLOSSARY
from termreview.glossary.models import Concept, Term
from termreview.projects.models import Project
from termreview.review.forms import TermField

LONGEST_NOTE = 20_000


def paragraph(label: str, rows: int) -> forms.CharField:
    widget = forms.Textarea(attrs={"rows": rows, "dir": "auto"})
    return forms.CharField(label=label, required=False, max_length=LONGEST_NOTE, widget=widget)


def optional(label: str, choices: list[tuple[str, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", "–"), *choices])


class ConceptForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    definition = paragraph("Definition", 3)
    note = paragraph("Note", 2)
    subject = forms.CharField(label="Subject field", required=False, max_length=LONGEST_NOTE)


class TermForm(forms.Form):
    """Emptying a term's text removes it."""

    text = TermField(label="Term", required=False)
    status = optional("Status", Term.Status.choices)
    part_of_speech = optional("Part of speech", Term.PartOfSpeech.choices)
    type = optional("Type", Term.Type.choices)
    context = paragraph("Context", 2)
    note = paragraph("Note", 2)

    def __init__(self, data: Any, term: Term) -> None:
        initial = {name: getattr(term, name) for name in self.base_fields}
        super().__init__(data, prefix=f"term-{term.pk or term.language}", initial=initial)
        self.term = term
        for name in ("text", "context"):
            self.fields[name].widget.attrs |= {"lang": term.language, "dir": "auto"}


class EntryForms:
    """A concept's form, and under each language one for every term and one for a new term."""

    def __init__(self, data: Any, project: Project, entry: Entry) -> None:
        self.entry = entry
        self.concept = ConceptForm(
            data, initial={name: getattr(entry.concept, name) for name in ConceptForm.base_fields}
        )
        self.languages = {
            code: [TermForm(data, term) for term in [*entry.terms_in(code), Term(language=code)]]
            for code in project.languages
        }
        self.terms = [form for group in self.languages.values() for form in group]

    def is_valid(self) -> bool:
        if not all([form.is_valid() for form in (self.concept, *self.terms)]):  # noqa: C419 (check every one)
            return False
        if not any(form.cleaned_data["text"] for form in self.terms):
            self.concept.add_error(None, "An entry needs at least one term.")
        return self.concept.is_valid()

    def edited(self) -> Entry:
        concept: Concept = self.entry.concept
        for name in ("definition", "note", "subject"):
            setattr(concept, name, self.concept.cleaned_data[name].replace("\r\n", "\n"))
        for form in self.terms:
            if not form.cleaned_data["text"]:
                form.term.withheld = True
                continue
            for name, value in form.cleaned_data.items():
                setattr(form.term, name, value.replace("\r\n", "\n"))
            if not form.term.pk:
                self.entry.terms.append(form.term)
        return self.entry


class VersionForm(forms.Form):
    version = forms.IntegerField()


class SearchForm(forms.Form):
    search = TermField(required=False, widget=forms.SearchInput)
    pinned = forms.IntegerField(required=False, widget=forms.HiddenInput)
    """An entry that stays ticked at the top, while the user looks for another to merge it with."""


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Termbase",
        help_text="TBX, MultiTerm XML, CSV, TSV or XLSX. An entry that is here already is completed.",
    )


class ExportForm(forms.Form):
    content = forms.ChoiceField(required=False, choices=[(GLOSSARY, GLOSSARY), (CANDIDATES, CANDIDATES)])
    format = forms.ChoiceField()
    language = forms.ChoiceField(label="Languages", required=False)

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        titles = {name: writer.title for name, writer in formats.writers().items()}
        if data and data.get("content") == CANDIDATES:
            titles = {name: name for name in formats.CANDIDATE_MEDIA_TYPES}
        source = formats.language_name(project.source_language)
        pairs = [(code, f"{source} and {formats.language_name(code)}") for code in project.target_languages]
        self.fields["format"] = forms.ChoiceField(choices=list(titles.items()), initial="tbx")
        self.fields["language"] = forms.ChoiceField(
            label="Languages", required=False, choices=[("", "All"), *pairs]
        )

    def clean_content(self) -> str:
        return self.cleaned_data["content"] or GLOSSARY
