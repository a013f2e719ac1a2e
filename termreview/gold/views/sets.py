"""The page that lists the gold sets, and the ways of adding one."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from extraction.errors import InputError
from extraction.evaluation import mistakes
from extraction.formats import Ambiguity
from termreview.gold import annotating, entries, importing, services
from termreview.gold.choices import matching_in, number_in
from termreview.gold.forms import FreezeForm, GoldUploadForm, ListUploadForm, SampleForm
from termreview.jobs import services as jobs
from termreview.jobs.models import State
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.forms import AnswerForm
from termreview.projects.models import Project, Role

DIFFERENCES_SHOWN = 200


def sets_page(request: ProjectRequest, **refused: forms.Form) -> HttpResponse:
    """`refused` is a form to show with its errors, in place of the blank one."""
    project = request.project
    today = {"name": f"Decisions of {timezone.localdate().isoformat()}"}
    imports = list(project.list_imports.all())
    context = {
        "gold_sets": project.gold_sets.all(),
        "imported_lists": project.imported_lists.all(),
        "imports": imports,
        "waiting": any(job.is_active for job in imports),
        "gold_form": GoldUploadForm(project, auto_id="gold-%s"),
        "list_form": ListUploadForm(project, auto_id="list-%s"),
        "freeze_form": FreezeForm(project, auto_id="freeze-%s", initial=today),
        "sample_form": SampleForm(project, auto_id="sample-%s"),
    }
    return render(request, "gold/sets.html", context | refused)


@project_view(Role.VIEWER)
@require_safe
def sets(request: ProjectRequest, project: Project) -> HttpResponse:
    return sets_page(request)


@project_view(Role.MANAGER)
@require_POST
def upload_gold(request: ProjectRequest, project: Project) -> HttpResponse:
    form = GoldUploadForm(project, request.POST, request.FILES, auto_id="gold-%s")
    if not form.is_valid():
        return sets_page(request, gold_form=form)
    importing.queue_import(project=project, user=request.user, is_gold=True, **form.cleaned_data)
    return redirect("gold:sets", project.pk)


@project_view(Role.MANAGER)
@require_POST
def upload_list(request: ProjectRequest, project: Project) -> HttpResponse:
    form = ListUploadForm(project, request.POST, request.FILES, auto_id="list-%s")
    if not form.is_valid():
        return sets_page(request, list_form=form)
    importing.queue_import(project=project, user=request.user, is_gold=False, **form.cleaned_data)
    return redirect("gold:sets", project.pk)


@project_view(Role.MANAGER)
@require_http_methods(["GET", "HEAD", "POST"])
def questions(request: ProjectRequest, project: Project, import_id: int) -> HttpResponse:
    job = get_object_or_404(project.list_imports, pk=import_id)
    if job.state == State.ASKING:
        form = AnswerForm(request.POST or None, ambiguity=Ambiguity.from_json(job.questions))
        if not form.is_valid():
            return render(request, "gold/questions.html", {"job": job, "form": form})
        jobs.restart(job, answers=job.answers | form.answers())
    return redirect("gold:sets", project.pk)


@project_view(Role.MANAGER)
@require_POST
def dismiss_import(request: ProjectRequest, project: Project, import_id: int) -> HttpResponse:
    importing.dismiss(get_object_or_404(project.list_imports, pk=import_id))
    return redirect("gold:sets", project.pk)


@project_view(Role.MANAGER)
@require_POST
def delete_list(request: ProjectRequest, project: Project, list_id: int) -> HttpResponse:
    services.delete_imported_list(get_object_or_404(project.imported_lists, pk=list_id))
    return redirect("gold:sets", project.pk)


@project_view(Role.MANAGER)
@require_POST
def freeze(request: ProjectRequest, project: Project) -> HttpResponse:
    form = FreezeForm(project, request.POST, auto_id="freeze-%s")
    if form.is_valid():
        try:
            return redirect(
                services.freeze_decisions(project=project, user=request.user, **form.cleaned_data)
            )
        except InputError as error:
            form.add_error(None, str(error))
    return sets_page(request, freeze_form=form)


@project_view(Role.REVIEWER)
@require_POST
def draw_segments(request: ProjectRequest, project: Project) -> HttpResponse:
    form = SampleForm(project, request.POST, auto_id="sample-%s")
    if form.is_valid():
        if run := project.runs.current().filter(target_language=form.cleaned_data["language"]).first():
            gold_set = annotating.start_annotating(run=run, user=request.user, size=form.cleaned_data["size"])
            return redirect("gold:annotate", project.pk, gold_set.pk)
        form.add_error(None, "Segments are drawn from the texts of an extraction, so run one first.")
    return sets_page(request, sample_form=form)


@project_view(Role.VIEWER)
@require_safe
def agreement(request: ProjectRequest, project: Project, set_id: int) -> HttpResponse:
    reference = get_object_or_404(project.gold_sets, pk=set_id)
    other = reference.peers().filter(pk=number_in(request.GET, "with") or 0).first()
    if other is None:
        messages.info(request, "Choose another gold set of the same languages to compare with.")
        return redirect(reference)
    comparison = entries.agreement(reference, other, matching_in(request.GET))
    scores = comparison.scores()
    differences = [(reference, mistakes.missed(comparison)), (other, mistakes.wrong(comparison))]
    context = {
        "gold_set": reference,
        "other": other,
        "matching": comparison.matching,
        "segments": entries.shared_segments(reference, other),
        "scores": scores,
        "alone": {comparison.sides[side]: counts for side, counts in scores.by_side.items()},
        "differences": [
            (owner, len(rows), rows.head(DIFFERENCES_SHOWN).to_dict("records")) for owner, rows in differences
        ],
    }
    return render(request, "gold/agreement.html", context)
