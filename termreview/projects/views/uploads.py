from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from extraction.formats import Ambiguity, Report, base_language
from termreview.jobs import services as jobs
from termreview.jobs.models import State
from termreview.projects.access import ProjectRequest, project_view, require
from termreview.projects.forms import AnswerForm, UploadForm
from termreview.projects.models import Project, Role, Upload
from termreview.projects.uploads import add_upload, remove_upload
from termreview.shortcuts import go_to


@project_view(Role.VIEWER)
@require_http_methods(["GET", "POST"])
def upload_list(request: ProjectRequest, project: Project) -> HttpResponse:
    offered = list(Upload.Form) if project.target_languages else [Upload.Form.FILES]
    chosen = next((form for form in offered if form == request.GET.get("as")), Upload.Form.FILES)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(*sent, project=project, form=chosen)
    if sent:
        require(request, Role.MANAGER)
    if form.is_valid():
        language = form.cleaned_data.get("target_language", "")
        upload = add_upload(
            project=project, user=request.user, files=form.sides(), form=chosen, target_language=language
        )
        jobs.start(upload)
        return go_to(request, upload.get_absolute_url())
    uploads = list(project.uploads.select_related("created_by").defer("report", "file_names", "questions"))
    context = {
        "uploads": uploads,
        "is_busy": any(upload.is_active for upload in uploads),
        "form": form,
        "offered": offered,
        "chosen": chosen,
        "limit": settings.MAX_UPLOAD_BYTES,
    }
    return render(request, "projects/uploads.html", context)


@project_view(Role.VIEWER)
@require_safe
def detail(request: ProjectRequest, project: Project, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(project.uploads, pk=upload_id)
    context: dict[str, Any] = {"upload": upload}
    if upload.state == State.ASKING:
        context["form"] = AnswerForm(ambiguity=Ambiguity.from_json(upload.questions))
    elif upload.is_done:
        context |= findings(project, upload)
    return render(request, "projects/upload.html", context)


def findings(project: Project, upload: Upload) -> dict[str, Any]:
    languages = [project.source_language, *filter(None, upload.sizes)]
    samples = [
        [(code, unit.get(code, "")) for code in languages] for unit in upload.report.get("samples", [])
    ]
    context = {"report": upload.report, "languages": languages, "samples": samples}
    if "memory" in upload.report:
        memory = Report.from_json(upload.report["memory"])
        used = set(map(base_language, project.languages))
        context |= {
            "memory": memory,
            "skipped": memory.skipped.most_common(),
            "skipped_total": memory.skipped.total(),  # A template would look "total" up as a key.
            "found": memory.languages.most_common(),
            "unused": [code for code in memory.languages if base_language(code) not in used],
        }
    return context


@project_view(Role.MANAGER)
@require_POST
def answer(request: ProjectRequest, project: Project, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(project.uploads, pk=upload_id)
    if upload.state == State.ASKING:
        form = AnswerForm(request.POST, ambiguity=Ambiguity.from_json(upload.questions))
        if not form.is_valid():
            return render(request, "projects/upload.html", {"upload": upload, "form": form})
        jobs.restart(upload, answers=upload.answers | form.answers())
    return redirect(upload)


@project_view(Role.MANAGER)
@require_POST
def retry(request: ProjectRequest, project: Project, upload_id: int) -> HttpResponse:
    """Read the files again, and ask any questions afresh, since a wrong answer may be what went wrong."""
    upload = get_object_or_404(project.uploads, pk=upload_id)
    if not upload.is_active:
        jobs.restart(upload, answers={})
    return redirect(upload)


@project_view(Role.MANAGER)
@require_POST
def remove(request: ProjectRequest, project: Project, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(project.uploads, pk=upload_id)
    remove_upload(upload)
    messages.success(request, f"“{upload}” was removed.")
    return redirect("projects:uploads", project.pk)
