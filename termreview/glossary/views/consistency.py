from typing import Any

from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from termreview.glossary import reports
from termreview.glossary.consistency import Usage
from termreview.glossary.models import Report
from termreview.jobs.models import State
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Kind, Project, Role
from termreview.review.models import Action
from termreview.review.views.common import go_back, with_run
from termreview.runs.data import Context, RunData, passage
from termreview.runs.models import Run

PAGE_ROWS = 20


@project_view(Role.VIEWER)
@require_GET
@with_run
def report(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    job = Report.objects.filter(run=run).order_by("id").last()
    findings = _findings(request, job) if job and job.is_done else {}
    return render(request, "glossary/consistency.html", {"run": run, "job": job, **findings})


@project_view(Role.REVIEWER)
@require_POST
@with_run
def check(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    reports.start_report(run=run, user=request.user)
    return go_back(request)


@project_view(Role.VIEWER)
@require_GET
@with_run
def download(request: ProjectRequest, project: Project, run: Run) -> FileResponse:
    job = get_object_or_404(Report.objects.filter(run=run, state=State.DONE).order_by("-id")[:1])
    name = "-".join(filter(None, ["consistency", project.source_language, run.target_language]))
    return FileResponse(reports.download_of(job).open("rb"), as_attachment=True, filename=f"{name}.csv")


def _findings(request: ProjectRequest, job: Report) -> dict[str, Any]:
    kinds = list(reports.KINDS) if job.run.kind == Kind.PARALLEL else ["unused"]
    kind = request.GET["kind"] if request.GET.get("kind") in kinds else kinds[0]
    page = Paginator(reports.stored_findings(job, kind), PAGE_ROWS).get_page(request.GET.get("page"))
    data = RunData(job.run)
    latest = Action.objects.filter(project=job.project_id).order_by("id").last()
    return {
        "kind": kind,
        "kinds": [(name, reports.KINDS[name], len(reports.stored_findings(job, name))) for name in kinds],
        "page": page,
        "findings": [
            (finding, [(usage, _contexts(data, usage)) for usage in finding.usages])
            for finding in map(reports.read_finding, page)
        ],
        "outdated": latest and latest.created_at > job.created_at,
    }


def _contexts(data: RunData, usage: Usage) -> list[Context]:
    return [
        Context(passage(data.source, position, *span[:2]), passage(data.target, position, *span[2:]))
        for position, *span in usage.segments
    ]
