"""Judging a random sample of candidates."""

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from extraction.errors import InputError
from termreview.gold import spot_checks
from termreview.gold.choices import number_in
from termreview.gold.views.downloads import figures_file
from termreview.projects.access import ProjectRequest, project_view, require
from termreview.projects.models import Project, Role
from termreview.runs.data import RunData

CONTEXTS_SHOWN = 3


@project_view(Role.VIEWER)
@require_safe
def index(request: ProjectRequest, project: Project) -> HttpResponse:
    checks = project.spot_checks.select_related("created_by").prefetch_related("items")
    context = {
        "checks": [(check, spot_checks.estimate(check.items.all())) for check in checks],
        "runs": project.runs.finished().order_by("-is_current", "-id"),
        "size": spot_checks.SAMPLE_SIZE,
    }
    return render(request, "gold/spot_checks.html", context)


@project_view(Role.REVIEWER)
@require_POST
def draw(request: ProjectRequest, project: Project) -> HttpResponse:
    run = get_object_or_404(project.runs.finished(), pk=number_in(request.POST, "run"))
    try:
        return redirect(
            spot_checks.draw(run=run, user=request.user, of_shortlist=request.POST.get("from") != "all")
        )
    except InputError as error:
        messages.error(request, str(error))
        return redirect("gold:spot_checks", project.pk)


@project_view(Role.VIEWER)
@require_safe
def detail(request: ProjectRequest, project: Project, check_id: int) -> HttpResponseBase:
    check = get_object_or_404(project.spot_checks.prefetch_related("items__judged_by"), pk=check_id)
    if kind := request.GET.get("format"):
        return figures_file(f"spot-check-{check.pk}", spot_checks.report(check), kind)
    items = check.items.all()
    item = next((each for each in items if each.right is None), None)
    own = [each for each in items if each.judged_by_id == request.user.pk]
    context = {
        "check": check,
        "item": item,
        "contexts": RunData(check.run).contexts(item.rank)[:CONTEXTS_SHOWN] if item and check.run else [],
        "last_own": own[-1] if own else None,
        "estimates": spot_checks.estimates(check),
    }
    return render(request, "gold/spot_check.html", context)


@project_view(Role.REVIEWER)
@require_POST
def judge(request: ProjectRequest, project: Project, check_id: int) -> HttpResponse:
    check = get_object_or_404(project.spot_checks, pk=check_id)
    if "reopen" in request.POST:
        item = get_object_or_404(check.items, pk=number_in(request.POST, "reopen"))
        if item.judged_by_id not in (None, request.user.pk):
            require(request, Role.MANAGER)
        spot_checks.reopen(item)
    else:
        item = get_object_or_404(check.items, pk=number_in(request.POST, "item"))
        if not spot_checks.judge(item=item, user=request.user, right="right" in request.POST):
            messages.warning(request, f"“{item}” had already been judged, and that judgement stands.")
    return redirect(check)


@project_view(Role.MANAGER)
@require_POST
def delete(request: ProjectRequest, project: Project, check_id: int) -> HttpResponse:
    get_object_or_404(project.spot_checks, pk=check_id).delete()
    return redirect("gold:spot_checks", project.pk)
