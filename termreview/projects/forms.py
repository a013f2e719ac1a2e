import re
from typing import Any

from babel import Locale
from django import forms

from extraction.errors import InputError
from extraction.formats import Ambiguity, language_name, normalise_code
from extraction.formats.codes import code_for
from termreview.projects.models import LANGUAGE_CODE_LENGTH, Invitation, Membership, Project, Role, Upload

COMMON_LANGUAGES = ["en", "fr", "de", "es", "it", "nl", "pt", "ja", "zh", "ru"]


def named(codes: list[str]) -> list[tuple[str, str]]:
    return sorted(
        ((code, language_name(code)) for code in dict.fromkeys(codes)), key=lambda choice: choice[1]
    )


def source_choices() -> list[tuple[str, Any]]:
    others = [
        str(code).replace("_", "-")
        for code in Locale("en").languages
        if code not in (*COMMON_LANGUAGES, "und")
    ]
    return [("", "Choose…"), ("Common", named(COMMON_LANGUAGES)), ("All others", named(others))]


def parse_language(text: str) -> str:
    try:
        return code_for(text) or normalise_code(text[:LANGUAGE_CODE_LENGTH])
    except InputError as error:
        raise forms.ValidationError(str(error)) from error


class ProjectForm(forms.ModelForm):  # type: ignore[type-arg]
    source_language = forms.ChoiceField(
        choices=source_choices, help_text="Terms are reviewed in this language."
    )
    target_languages = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Choose none to collect the terms of one language alone.",
    )
    other_targets = forms.CharField(
        label="Other target languages",
        required=False,
        max_length=500,
        help_text="Names or codes, separated by commas: Polish, ko, pt-BR.",
    )

    class Meta:
        model = Project
        fields = ["name", "source_language", "target_languages"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        codes = COMMON_LANGUAGES + self.instance.target_languages
        if self.instance.pk:
            del self.fields["source_language"]  # Every decision depends on it.
        offered = [code for code in codes if code != self.instance.source_language]
        self.fields["target_languages"].choices = named(offered)  # type: ignore[attr-defined]

    def clean_other_targets(self) -> list[str]:
        parts = re.split("[,;、]", self.cleaned_data["other_targets"])
        return [parse_language(part.strip()) for part in parts if part.strip()]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        chosen = dict.fromkeys(data.get("target_languages", []) + data.get("other_targets", []))
        kept = [code for code in self.instance.target_languages if code in chosen]
        targets = data["target_languages"] = kept + [code for code in chosen if code not in kept]
        if (source := data.get("source_language", self.instance.source_language)) in targets:
            self.add_error("target_languages", f"{language_name(source)} is already the source language.")
        self.instance.target_languages = targets  # Django would take "none ticked" for "not sent".
        return data


class DeletionForm(forms.Form):
    name = forms.CharField(
        label="Type the project’s name to confirm", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, *args: Any, project: Project) -> None:
        super().__init__(*args)
        self.project = project

    def clean_name(self) -> str:
        if self.cleaned_data["name"].split() != self.project.name.split():
            raise forms.ValidationError("That is not this project’s name.")
        return self.project.name


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, initial=Role.REVIEWER)

    class Meta:
        model = Invitation
        fields = ["recipient", "role"]
        labels = {"recipient": "Who it is for (optional)"}


class RoleForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Membership
        fields = ["role"]


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        if not data:
            raise forms.ValidationError("Choose at least one file.")
        if empty := [file.name for file in data if not file.size]:
            raise forms.ValidationError(f"{empty[0]} is empty.")
        return list(data)


class UploadForm(forms.Form):
    source = FilesField(label="Files")
    target_language = forms.ChoiceField(label="Language of the other side")
    target = FilesField(label="Documents in that language")

    def __init__(self, *args: Any, project: Project, form: Upload.Form) -> None:
        super().__init__(*args)
        if form == Upload.Form.FILES:
            del self.fields["target_language"], self.fields["target"]
            return
        first, *others = project.target_languages
        self.fields["source"].label = f"{language_name(project.source_language)} documents"
        self.fields["target_language"].choices = named([first, *others])  # type: ignore[attr-defined]
        if not others:
            self.fields["target_language"].widget = forms.HiddenInput()
            self.fields["target"].label = f"{language_name(first)} documents"
        self.initial["target_language"] = first

    def sides(self) -> dict[str, list[Any]]:
        return {side: self.cleaned_data[side] for side in ("source", "target") if side in self.fields}


class AnswerForm(forms.Form):
    """What a reader asked about a file. Fields are numbered, since a key may hold a file's name."""

    def __init__(self, *args: Any, ambiguity: Ambiguity) -> None:
        super().__init__(*args)
        self.ambiguity = ambiguity
        for number, question in enumerate(ambiguity.questions):
            self.fields[f"answer-{number}"] = forms.ChoiceField(
                label=question.text,
                choices=[(choice.value, choice.label) for choice in question.choices],
                initial=question.default,
                widget=forms.RadioSelect,
                required=not any(choice.value == "" for choice in question.choices),
            )

    def answers(self) -> dict[str, str]:
        return {
            question.key: self.cleaned_data[f"answer-{n}"]
            for n, question in enumerate(self.ambiguity.questions)
        }
