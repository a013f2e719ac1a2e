from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from termreview.jobs import services as jobs
from termreview.jobs.models import ACTIVE, State
from termreview.projects.access import ProjectRequest, project_view, require
from termreview.projects.forms import ProjectForm
from termreview.projects.models import Project, Role
from termreview.projects.texts import materials
from termreview.runs import services
from termreview.runs.forms import RunForm
from termreview.runs.storing import make_current

CANDIDATES_SHOWN = 15
STILL_READING = "An upload is still being read. Extract when it is done."


@project_view(Role.VIEWER)
@require_safe
def overview(request: ProjectRequest, project: Project) -> HttpResponse:
    """While jobs run, htmx polls for the next step alone, until a finished run calls for the whole page."""
    runs = list(project.runs.order_by("id"))
    current = [run for run in runs if run.is_current]
    signature = "-".join(str(run.pk) for run in current)
    if request.htmx and request.GET.get("shown") != signature:
        return HttpResponseClientRefresh()
    latest = {run.target_language: run for run in runs}
    uploads = list(project.uploads.filter(state__in=[*ACTIVE, State.ASKING]))
    context = {
        "current": current,
        "signature": signature,
        "active": [run for run in runs if run.is_active],
        "failed": [run for run in latest.values() if run.state == State.FAILED],
        "pending_uploads": uploads,
        "is_busy": any(job.is_active for job in [*runs, *uploads]),
        "has_text": bool(materials(project)),
        "unread": services.unread_materials(project),
    }
    return render(request, "runs/_next_step.html" if request.htmx else "runs/overview.html", context)


@project_view(Role.MANAGER)
@require_POST
def extract_unread(request: ProjectRequest, project: Project) -> HttpResponse:
    if project.uploads.filter(state__in=ACTIVE).exists():
        messages.warning(request, STILL_READING)
    else:
        services.extract_unread(project=project, user=request.user)
    return redirect(project)


@project_view(Role.VIEWER)
@require_http_methods(["GET", "POST"])
def run_list(request: ProjectRequest, project: Project) -> HttpResponse:
    """A GET with the form's values gives the form back with fresh costs."""
    form = RunForm(request.POST or request.GET or None, materials(project))
    if request.method == "POST":
        require(request, Role.MANAGER)
        if form.is_valid() and project.uploads.filter(state__in=ACTIVE).exists():
            form.add_error(None, STILL_READING)
        if form.is_valid() and (settings := form.chosen_settings):
            for material in form.chosen:
                services.start_run(
                    project=project,
                    user=request.user,
                    material=material,
                    method=settings.method.name,
                    settings=settings.cleaned_data,
                )
            return redirect(project)
    runs = list(project.runs.all())
    context = {"form": form, "runs": runs, "is_busy": any(run.is_active for run in runs)}
    return render(request, "runs/list.html", context)


@project_view(Role.VIEWER)
@require_safe
def detail(request: ProjectRequest, project: Project, run_id: int) -> HttpResponse:
    run = get_object_or_404(project.runs, pk=run_id)
    candidates = run.candidates.all()[:CANDIDATES_SHOWN] if run.is_done else []
    return render(request, "runs/detail.html", {"run": run, "candidates": candidates})


@project_view(Role.MANAGER)
@require_POST
def cancel(request: ProjectRequest, project: Project, run_id: int) -> HttpResponse:
    jobs.cancel(get_object_or_404(project.runs, pk=run_id))
    return redirect(project)


@project_view(Role.MANAGER)
@require_POST
def retry(request: ProjectRequest, project: Project, run_id: int) -> HttpResponse:
    run = get_object_or_404(project.runs, pk=run_id)
    if run.can_retry:
        jobs.restart(run)
    return redirect(project)


@project_view(Role.MANAGER)
@require_POST
def put_under_review(request: ProjectRequest, project: Project, run_id: int) -> HttpResponse:
    run = get_object_or_404(project.runs.finished(), pk=run_id)
    if run.target_language in project.run_languages:
        make_current(run)
        messages.success(request, "Reviewers now get this run’s candidates. All decisions stand.")
    else:
        messages.error(request, "This run’s language is no longer one of the project’s.")
    return redirect(run)


@project_view(Role.MANAGER)
@require_POST
def delete(request: ProjectRequest, project: Project, run_id: int) -> HttpResponse:
    services.delete_run(get_object_or_404(project.runs, pk=run_id))
    messages.success(request, "The run is being deleted. All decisions stand.")
    return redirect("runs:list", project.pk)


@project_view(Role.MANAGER)
@require_http_methods(["GET", "POST"])
def project_settings(request: ProjectRequest, project: Project) -> HttpResponse:
    """Here rather than with the projects, because runs have to follow a change of languages."""
    form = ProjectForm(request.POST or None, instance=Project.objects.get(pk=project.pk))
    if form.is_valid():
        languages_differ = form.instance.target_languages != project.target_languages
        if languages_differ and project.runs.filter(state__in=ACTIVE).exists():
            form.add_error(None, "An extraction is running. Change the languages when it is done.")
        else:
            with transaction.atomic():
                form.save()
                if languages_differ:
                    services.follow_languages(form.instance)
            messages.success(request, "The settings were saved.")
            return redirect(project)
    return render(request, "runs/settings.html", {"form": form})
