from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Project, Role
from termreview.review import decisions
from termreview.review.blinding import terms_kept_from
from termreview.review.forms import BulkForm, QueryForm, UndoForm
from termreview.review.models import Action
from termreview.review.selectors import last_action
from termreview.review.table import judge_ranks, matching_ranks, rows
from termreview.review.views.common import cleaned, go_back, ticked, with_run
from termreview.runs.models import Run

PAGE_ROWS = 50
MOST_AT_ONCE = 500


@project_view(Role.VIEWER)
@require_GET
@with_run
def table(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    form = QueryForm(request.GET)
    query, unseen = form.query(), terms_kept_from(request, run.target_language)
    page = Paginator(matching_ranks(run, query, unseen).tolist(), PAGE_ROWS).get_page(request.GET.get("page"))
    context = {
        "run": run,
        "form": form,
        "sort": query.sort or "rank",
        "page": page,
        "rows": rows(run, list(page), unseen),
        "most_at_once": MOST_AT_ONCE,
        "last_action": last_action(project, request.user, Action.Place.TABLE),
    }
    return render(request, "review/table.html", context)


@project_view(Role.REVIEWER)
@require_POST
@with_run
def judge(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    form = cleaned(BulkForm(request.POST))
    if form["everything"]:
        unseen = terms_kept_from(request, run.target_language)
        ranks = matching_ranks(run, QueryForm(request.GET).query(), unseen).tolist()
    else:
        ranks = ticked(request, "rank")
    if form["run"] != run.pk:
        messages.error(request, "A newer extraction has replaced that list, so nothing was changed.")
    elif len(ranks) > MOST_AT_ONCE:
        messages.error(request, f"At most {MOST_AT_ONCE} pairs can be judged at once. Narrow the filters.")
    elif judgements := judge_ranks(run, ranks, form["outcome"]):
        return go_back(request, decisions.record(project=project, user=request.user, judgements=judgements))
    else:
        messages.info(request, "Tick some rows first.")
    return go_back(request)


@project_view(Role.REVIEWER)
@require_POST
def undo(request: ProjectRequest, project: Project) -> HttpResponse:
    decisions.undo(project=project, user=request.user, token=cleaned(UndoForm(request.POST))["token"])
    return go_back(request)
