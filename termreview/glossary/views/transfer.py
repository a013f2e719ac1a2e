"""Termbases in, and glossaries and candidates out."""

from io import BytesIO
from typing import IO

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from extraction.errors import InputError
from extraction.formats import Ambiguity
from termreview.glossary import exporting
from termreview.glossary.forms import ExportForm, ImportForm
from termreview.glossary.importing import start_import
from termreview.glossary.models import Export, TermbaseImport
from termreview.jobs import services
from termreview.jobs.models import State
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.forms import AnswerForm
from termreview.projects.models import Project, Role
from termreview.review.selectors import disputes
from termreview.review.views.common import cleaned


@project_view(Role.MANAGER)
@require_http_methods(["GET", "POST"])
def upload(request: ProjectRequest, project: Project) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        job = start_import(project=project, user=request.user, upload=form.cleaned_data["file"])
        return redirect("glossary:import", project.pk, job.pk)
    earlier = TermbaseImport.objects.filter(project=project).order_by("-id")[:10]
    return render(request, "glossary/upload.html", {"form": form, "earlier": earlier})


@project_view(Role.MANAGER)
@require_http_methods(["GET", "POST"])
def import_status(request: ProjectRequest, project: Project, import_id: int) -> HttpResponse:
    job = get_object_or_404(TermbaseImport, project=project, pk=import_id)
    form = None
    if job.state == State.ASKING:
        answers = request.POST if request.method == "POST" else None
        form = AnswerForm(answers, ambiguity=Ambiguity.from_json(job.questions))
    if form and form.is_valid():
        services.restart(job, answers=job.answers | form.answers())
    elif request.method == "POST" and job.can_retry:
        services.restart(job, answers={})
    else:
        context = {"job": job, "form": form, "disputes": disputes(project).count()}
        return render(request, "glossary/import.html", context)
    return redirect(request.path)


@project_view(Role.VIEWER)
@require_GET
def export(request: ProjectRequest, project: Project) -> HttpResponseBase:
    """A small file comes at once. A large one, or one that comes with notes, gets a page."""
    job = Export(project=project, user=request.user, **cleaned(ExportForm(request.GET, project)))
    stream = BytesIO()
    try:
        if exporting.is_small(job) and not exporting.write(job, stream):
            stream.seek(0)
            return _attachment(job, stream)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("glossary:list", project.pk)
    return redirect("glossary:export_status", project.pk, exporting.start_export(job).pk)


@project_view(Role.VIEWER)
@require_GET
def export_status(request: ProjectRequest, project: Project, export_id: int) -> HttpResponse:
    job = get_object_or_404(Export, project=project, pk=export_id)
    return render(request, "glossary/export.html", {"job": job, "name": exporting.file_name(job)})


@project_view(Role.VIEWER)
@require_GET
def export_file(request: ProjectRequest, project: Project, export_id: int) -> FileResponse:
    job = get_object_or_404(Export, project=project, pk=export_id, state=State.DONE)
    return _attachment(job, job.file.open("rb"))


def _attachment(job: Export, stream: IO[bytes]) -> FileResponse:
    name, media_type = exporting.file_name(job), exporting.media_type(job)
    return FileResponse(stream, as_attachment=True, filename=name, content_type=media_type)
