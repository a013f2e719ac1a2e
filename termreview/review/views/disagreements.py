from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from extraction.errors import InputError
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Project, Role
from termreview.review import history
from termreview.review.figures import agreement
from termreview.review.forms import BlindShareForm, SettlementForm
from termreview.review.models import Action, Decision, Workbench
from termreview.review.selectors import disputes, last_action
from termreview.review.verdicts import take_turn
from termreview.review.views.common import cleaned, go_back

PAGE_ROWS = 20


@project_view(Role.VIEWER)
@require_GET
def disagreements(request: ProjectRequest, project: Project) -> HttpResponse:
    page = Paginator(disputes(project).order_by("decision"), PAGE_ROWS).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "disputes": history.with_views(project, page),
        "agreement": agreement(project),
        "form": BlindShareForm(instance=Workbench.objects.filter(project=project).first()),
        "last_action": last_action(project, request.user, Action.Place.SETTLEMENT),
    }
    return render(request, "review/disagreements.html", context)


@project_view(Role.MANAGER)
@require_POST
def settle(request: ProjectRequest, project: Project) -> HttpResponse:
    form = cleaned(SettlementForm(request.POST))
    decision = get_object_or_404(Decision, project=project, pk=form["decision"])
    try:
        history.settle(project=project, user=request.user, decision=decision, outcome=form["outcome"])
    except InputError as error:
        messages.warning(request, str(error))
    return go_back(request)


@project_view(Role.MANAGER)
@require_POST
@transaction.atomic
def set_blind_share(request: ProjectRequest, project: Project) -> HttpResponse:
    form = BlindShareForm(request.POST, instance=take_turn(project))
    if form.is_valid():
        messages.success(request, f"From now on, two people judge {form.save().blind_share}% of the terms.")
    else:
        messages.error(request, "The share must be a whole number from 0 to 100.")
    return go_back(request)
