from typing import Any

from django import forms
from django.template.defaultfilters import capfirst

from extraction.corpus import ComparableCorpus, MonolingualCorpus, ParallelCorpus
from extraction.methods import DEFAULT_METHOD, methods
from extraction.methods.base import Method, Setting
from termreview.projects.models import Kind
from termreview.projects.texts import Material, best_of_each_language

CORPUS_TYPES = {
    Kind.PARALLEL: ParallelCorpus,
    Kind.COMPARABLE: ComparableCorpus,
    Kind.MONOLINGUAL: MonolingualCorpus,
}


def takes(method: Method, material: Material) -> bool:
    return CORPUS_TYPES[material.kind] in method.runners


def field_for(setting: Setting) -> forms.Field:
    shared: dict[str, Any] = {
        "label": capfirst(setting.name.replace("_", " ").replace("-", " ")),
        "help_text": setting.help,
        "initial": setting.default,
    }
    if isinstance(setting.default, bool):
        return forms.BooleanField(required=False, **shared)
    if isinstance(setting.allowed, range):
        return forms.IntegerField(min_value=setting.allowed[0], max_value=setting.allowed[-1], **shared)
    return forms.ChoiceField(choices=[(choice, choice) for choice in setting.allowed], **shared)


def rough_time(seconds: float) -> str:
    if seconds < 45:
        return "under a minute"
    if seconds < 90:
        return "about a minute"
    return f"about {seconds / 60:.0f} minutes" if seconds < 5400 else f"about {seconds / 3600:.0f} hours"


class SettingsForm(forms.Form):
    """One method's settings, and what it would cost with them."""

    def __init__(self, data: Any, method: Method, materials: list[Material]) -> None:
        super().__init__(data, prefix=method.name, use_required_attribute=False)
        self.method, self.materials = method, materials
        self.fields.update({setting.name: field_for(setting) for setting in method.settings})

    @property
    def fits(self) -> bool:
        return all(takes(self.method, material) for material in self.materials)

    @property
    def cost(self) -> str:
        settings = self.method.settle(self.cleaned_data if self.is_valid() else {})
        return rough_time(
            sum(
                self.method.seconds(CORPUS_TYPES[each.kind], each.characters, settings)
                for each in self.materials
            )
        )


class RunForm(forms.Form):
    materials = forms.MultipleChoiceField(error_messages={"required": "Choose at least one language."})
    method = forms.ChoiceField(initial=DEFAULT_METHOD)

    def __init__(self, data: Any, offered: list[Material]) -> None:
        super().__init__(data)
        self.offered = offered
        usable = [method for method in methods().values() if any(takes(method, each) for each in offered)]
        usable.sort(key=lambda method: method.name != DEFAULT_METHOD)
        self.fields["materials"].choices = [(each.key, each.key) for each in offered]  # type: ignore[attr-defined]
        self.fields["method"].choices = [(each.name, each.name) for each in usable]  # type: ignore[attr-defined]
        self.initial["materials"] = [each.key for each in best_of_each_language(offered)]
        self.chosen = [material for material in offered if material.key in self["materials"].value()]
        self.settings = {method.name: SettingsForm(data, method, self.chosen) for method in usable}

    @property
    def chosen_settings(self) -> SettingsForm | None:
        return self.settings.get(self["method"].value())

    def clean(self) -> dict[str, Any]:
        if settings := self.chosen_settings:
            if not settings.fits:
                self.add_error(None, f"The method “{settings.method.name}” cannot read all the chosen texts.")
            if not settings.is_valid():
                self.add_error(None, "A setting is not valid.")
        return self.cleaned_data
