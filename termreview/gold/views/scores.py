"""The figures: of one list, of all side by side, and on the project's overview."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from extraction.evaluation import Comparison, breakdowns
from extraction.evaluation.comparison import Aside
from extraction.evaluation.report import flattened, in_words, report
from termreview.gold.charts import rank_chart
from termreview.gold.choices import Choices
from termreview.gold.evaluating import comparison_of, default_gold_set, evaluation_of, evaluations_of
from termreview.gold.findings import Findings
from termreview.gold.models import Evaluation
from termreview.gold.subjects import Subject, subject_of_run
from termreview.gold.views.downloads import figures_file
from termreview.jobs import services as jobs
from termreview.jobs.models import State
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Project, Role
from termreview.runs.data import RunData


@dataclass(frozen=True)
class Scored:
    subject: Subject
    evaluation: Evaluation


def chosen_evaluation(choices: Choices) -> Evaluation | None:
    if choices.subject is None or choices.gold_set is None:
        return None
    return evaluation_of(choices.subject, choices.gold_set, choices.matching)


@project_view(Role.VIEWER)
@require_safe
def evaluation(request: ProjectRequest, project: Project) -> HttpResponse:
    choices = Choices.of(request.GET, project)
    job = chosen_evaluation(choices)
    context: dict[str, object] = {"choices": choices, "gold_set": choices.gold_set, "evaluation": job}
    if job and (comparison := comparison_of(job)):
        context |= figures_of(comparison, choices.cutoff)
        context["findings"] = Findings(comparison, choices.cutoff, RunData(job.run), request.GET)
        context["provenance"] = [(in_words(name), value) for name, value in flattened(job.provenance)]
    return render(request, "gold/evaluation.html", context)


def figures_of(comparison: Comparison, cutoff: int | None) -> dict[str, object]:
    scores = comparison.scores(cutoff)
    return {
        "comparison": comparison,
        "scores": scores,
        "precision_at": {rank: at for rank, at in scores.precision_at.items() if rank <= scores.candidates},
        "alone": {comparison.sides[side]: counts for side, counts in scores.by_side.items()},
        "shortlist": comparison.counts(),
        "best": breakdowns.best_cutoff(comparison),
        "chart": rank_chart(comparison, cutoff),
        "by_frequency": breakdowns.by_frequency(comparison, cutoff),
        "by_length": breakdowns.by_length(comparison, cutoff),
        "absent": len(comparison.set_aside(Aside.ABSENT)),
        "helped": len(comparison.set_aside(Aside.HELPED)),
    }


@project_view(Role.VIEWER)
@require_safe
def download(request: ProjectRequest, project: Project) -> HttpResponseBase:
    choices = Choices.of(request.GET, project)
    if (job := chosen_evaluation(choices)) and (comparison := comparison_of(job)):
        figures = report(comparison, choices.cutoff, **job.provenance)
        return figures_file(f"evaluation-{job.subject}", figures, request.GET.get("format"))
    messages.info(request, "There are no figures to download yet.")
    return redirect(reverse("gold:evaluation", args=[project.pk], query=request.GET))


@project_view(Role.REVIEWER)
@require_POST
def retry(request: ProjectRequest, project: Project, evaluation_id: int) -> HttpResponse:
    job = get_object_or_404(Evaluation, pk=evaluation_id, gold_set__project=project)
    if job.state == State.FAILED:
        jobs.restart(job)
    return redirect(reverse("gold:evaluation", args=[project.pk], query=request.GET))


@project_view(Role.VIEWER)
@require_safe
def side_by_side(request: ProjectRequest, project: Project) -> HttpResponseBase:
    choices = Choices.of(request.GET, project)
    gold_set = choices.gold_set
    evaluations = evaluations_of(choices.subjects, gold_set, choices.matching) if gold_set else []
    rows = list(map(Scored, choices.subjects, evaluations))
    if kind := request.GET.get("format"):
        return figures_file("side-by-side", {row.subject.key: row.evaluation.summary for row in rows}, kind)
    sizes = {row.evaluation.summary["expected"] for row in rows if row.evaluation.summary}
    context = {"choices": choices, "gold_set": gold_set, "rows": rows, "sizes_differ": len(sizes) > 1}
    return render(request, "gold/side_by_side.html", context | {"waiting": any_waiting(rows)})


@project_view(Role.VIEWER)
@require_safe
def summary(request: ProjectRequest, project: Project) -> HttpResponse:
    rows = []
    for run in project.runs.current().order_by("target_language"):
        if gold_set := default_gold_set(project, run.target_language):
            subject = subject_of_run(run)
            rows.append(Scored(subject, evaluation_of(subject, gold_set)))
    return render(request, "gold/_summary.html", {"rows": rows, "waiting": any_waiting(rows)})


def any_waiting(rows: list[Scored]) -> bool:
    return any(row.evaluation.is_active for row in rows)
