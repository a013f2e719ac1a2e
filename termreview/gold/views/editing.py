"""One gold set: reading it, correcting it, and taking it away."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from extraction.errors import InputError
from termreview.gold import services
from termreview.gold.choices import matching_in
from termreview.gold.entries import entries_of
from termreview.gold.forms import EntryForm, GoldSetForm
from termreview.gold.models import GoldSet
from termreview.gold.views.downloads import table_file
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.lines import fold
from termreview.projects.models import Project, Role

PAGE_SIZE = 50
CORRECTIONS_SHOWN = 30


def set_page(request: ProjectRequest, gold_set: GoldSet, **refused: forms.Form) -> HttpResponse:
    search = fold(request.GET.get("q", "").strip())
    found = [entry for entry in entries_of(gold_set) if not search or search in fold("\n".join(entry))]
    context = {
        "gold_set": gold_set,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "corrections": gold_set.corrections.select_related("created_by").reverse()[:CORRECTIONS_SHOWN],
        "peers": gold_set.peers(),
        "entry_form": EntryForm(gold_set),
        "form": GoldSetForm(initial={"name": gold_set.name, "exhaustive": gold_set.exhaustive}),
    }
    return render(request, "gold/set.html", context | refused)


@project_view(Role.VIEWER)
@require_safe
def detail(request: ProjectRequest, project: Project, set_id: int) -> HttpResponse:
    return set_page(request, get_object_or_404(project.gold_sets, pk=set_id))


@project_view(Role.VIEWER)
@require_safe
def download(request: ProjectRequest, project: Project, set_id: int) -> HttpResponseBase:
    gold_set = get_object_or_404(project.gold_sets, pk=set_id)
    rows = [list(filter(None, entry)) for entry in entries_of(gold_set)]
    return table_file(f"gold-{gold_set.pk}", [gold_set.languages, *rows])


@project_view(Role.MANAGER)
@require_POST
def change(request: ProjectRequest, project: Project, set_id: int) -> HttpResponse:
    gold_set = get_object_or_404(project.gold_sets, pk=set_id)
    form = GoldSetForm(request.POST)
    if not form.is_valid():
        return set_page(request, gold_set, form=form)
    with services.revising(gold_set) as locked:
        locked.name, locked.exhaustive = form.cleaned_data["name"], form.cleaned_data["exhaustive"]
    return redirect(gold_set)


@project_view(Role.MANAGER)
@require_POST
def delete(request: ProjectRequest, project: Project, set_id: int) -> HttpResponse:
    services.delete_gold_set(get_object_or_404(project.gold_sets, pk=set_id))
    return redirect("gold:sets", project.pk)


@project_view(Role.MANAGER)
@require_POST
def correct(request: ProjectRequest, project: Project, set_id: int) -> HttpResponse:
    gold_set = get_object_or_404(project.gold_sets, pk=set_id)
    form, correction = EntryForm(gold_set, request.POST), None
    if form.is_valid():
        try:
            if "remove" in request.POST:
                matching = matching_in(request.POST)
                correction = services.remove_entry(
                    gold_set=gold_set, user=request.user, entry=form.entry, matching=matching
                )
            else:
                correction = services.add_entry(gold_set=gold_set, user=request.user, entry=form.entry)
        except InputError as error:
            form.add_error(None, str(error))
    if request.htmx:
        return corrected(request, {"gold_set": gold_set, "correction": correction, "errors": form.errors})
    return redirect(gold_set) if correction else set_page(request, gold_set, entry_form=form)


@project_view(Role.MANAGER)
@require_POST
def undo(request: ProjectRequest, project: Project, set_id: int, correction_id: int) -> HttpResponse:
    gold_set = get_object_or_404(project.gold_sets, pk=set_id)
    correction = get_object_or_404(gold_set.corrections, pk=correction_id)
    services.undo_correction(correction)
    return (
        corrected(request, {"gold_set": gold_set, "undone": correction})
        if request.htmx
        else redirect(gold_set)
    )


def corrected(request: ProjectRequest, context: dict[str, object]) -> HttpResponse:
    """Answer in place of the button that was pressed, and have the page fetch its figures again."""
    return trigger_client_event(render(request, "gold/_corrected.html", context), "gold-changed")
