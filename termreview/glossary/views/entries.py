from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from extraction.errors import InputError
from termreview.glossary.editing import Editor, StaleEntryError
from termreview.glossary.entries import Entry, load
from termreview.glossary.forms import EntryForms, ExportForm, SearchForm, VersionForm
from termreview.glossary.models import Concept, Term
from termreview.glossary.selectors import shown_concepts
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Project, Role
from termreview.review.blinding import kept_from
from termreview.review.views.common import cleaned, go_back, ticked, warn_of_disputes

PAGE_ROWS = 50


@project_view(Role.VIEWER)
@require_GET
def concept_list(request: ProjectRequest, project: Project) -> HttpResponse:
    form = SearchForm(request.GET)
    search, pinned = (
        (form.cleaned_data["search"], form.cleaned_data["pinned"]) if form.is_valid() else ("", None)
    )
    awaiting = kept_from(request)
    unseen = awaiting.values("source_key")
    blind_terms = Term.objects.filter(language=project.source_language, key__in=unseen)
    concepts = shown_concepts(project, search).exclude(pk__in=blind_terms.values("concept"))
    page = Paginator(concepts, PAGE_ROWS).get_page(request.GET.get("page"))
    entries = load([*shown_concepts(project).filter(pk=pinned or 0), *page])
    context = {
        "form": form,
        "search": search,
        "pinned": pinned,
        "page": page,
        "awaited": unseen.distinct().count(),
        "rows": [(each.concept, [each.terms_in(code) for code in project.languages]) for each in entries],
        "awaited_language": awaiting.exclude(language="").values_list("language", flat=True).first(),
        "export": ExportForm(None, project),
    }
    return render(request, "glossary/list.html", context)


@project_view(Role.VIEWER)
@require_GET
def entry(request: ProjectRequest, project: Project, concept_id: int) -> HttpResponse:
    return _page(request, EntryForms(None, project, _entry(project, concept_id)))


@project_view(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def new(request: ProjectRequest, project: Project) -> HttpResponse:
    return _edit(request, Entry(Concept(project=project)))


@project_view(Role.REVIEWER)
@require_POST
def save(request: ProjectRequest, project: Project, concept_id: int) -> HttpResponse:
    return _edit(request, _entry(project, concept_id))


@project_view(Role.REVIEWER)
@require_POST
def merge(request: ProjectRequest, project: Project) -> HttpResponse:
    try:
        merged = _editor(request).merge(ticked(request, "concept"))
    except InputError as error:
        messages.error(request, str(error))
        return go_back(request)
    messages.success(request, "The entries are merged.")
    return redirect("glossary:entry", project.pk, merged.pk)


@project_view(Role.REVIEWER)
@require_POST
def split(request: ProjectRequest, project: Project, concept_id: int) -> HttpResponse:
    whole = _entry(project, concept_id)
    try:
        concept_id = _editor(request).split(whole, _version(request), ticked(request, "term")).pk
        messages.success(request, "This is the new entry.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("glossary:entry", project.pk, concept_id)


@project_view(Role.REVIEWER)
@require_POST
def remove(request: ProjectRequest, project: Project, concept_id: int) -> HttpResponse:
    try:
        warn_of_disputes(request, _editor(request).remove(_entry(project, concept_id), _version(request)))
    except StaleEntryError as error:
        messages.error(request, str(error))
        return redirect("glossary:entry", project.pk, concept_id)
    messages.success(request, "The entry is removed.")
    return redirect("glossary:list", project.pk)


def _edit(request: ProjectRequest, entry: Entry) -> HttpResponse:
    forms = EntryForms(request.POST or None, request.project, entry)
    if not forms.is_valid():
        return _page(request, forms)
    try:
        action = _editor(request).save(forms.edited(), forms.concept.cleaned_data["version"])
    except StaleEntryError as error:
        forms.concept.add_error(
            None, f"{error} Your text is still below: open the entry in another tab to compare."
        )
        return _page(request, forms)
    messages.success(request, "The entry is saved.")
    warn_of_disputes(request, action)
    if not shown_concepts(request.project).filter(pk=entry.concept.pk).exists():
        return redirect("glossary:list", request.project.pk)
    return redirect("glossary:entry", request.project.pk, entry.concept.pk)


def _page(request: ProjectRequest, forms: EntryForms) -> HttpResponse:
    entry = forms.entry
    head = next(iter(entry.terms_in(request.project.source_language) + entry.shown), None)
    return render(request, "glossary/entry.html", {"forms": forms, "entry": entry, "head": head})


def _entry(project: Project, concept_id: int) -> Entry:
    return load([get_object_or_404(shown_concepts(project), pk=concept_id)])[0]


def _editor(request: ProjectRequest) -> Editor:
    return Editor(request.project, request.user, settles=request.role >= Role.MANAGER)


def _version(request: ProjectRequest) -> int:
    return cleaned(VersionForm(request.POST))["version"]
