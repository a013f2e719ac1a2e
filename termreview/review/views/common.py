"""What the review's and the glossary's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.forms import BaseForm
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from termreview.accounts.access import View
from termreview.jobs.models import ACTIVE
from termreview.projects.access import ProjectRequest
from termreview.projects.models import Project
from termreview.review.models import Action
from termreview.review.selectors import dispute_notice, runs_under_review


def with_run(view: Callable[..., HttpResponseBase]) -> View:
    """Give the view the current run of the language in the address, or else of the one last chosen."""

    @wraps(view)
    def choose(request: ProjectRequest, project: Project) -> HttpResponseBase:
        runs = {run.target_language: run for run in runs_under_review(project)}
        if not runs:
            extracting = project.runs.filter(state__in=ACTIVE).exists()
            return render(request, "review/no_run.html", {"extracting": extracting})
        memory = f"language:{project.pk}"
        language = request.GET.get("language", request.session.get(memory, ""))
        if language not in runs and "language" in request.GET:
            raise Http404("No terms have been extracted for that language.")
        run = runs.get(language) or next(iter(runs.values()))
        if request.method == "GET" and len(runs) > 1 and request.session.get(memory) != run.target_language:
            request.session[memory] = run.target_language
        return view(request, project, run)

    return choose


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The values of a form that only our own pages fill in."""
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    return form.cleaned_data


def ticked(request: ProjectRequest, name: str) -> list[int]:
    """The numbers of the checkboxes that were sent under `name`."""
    return [int(value) for value in request.POST.getlist(name) if value.isdecimal() and len(value) < 16]


def warn_of_disputes(request: ProjectRequest, action: Action | None) -> None:
    if action and (notice := dispute_notice(action)):
        messages.warning(request, notice)


def go_back(request: ProjectRequest, action: Action | None = None) -> HttpResponse:
    """Return to the page that sent the form, with a word on any disagreement that `action` has caused."""
    warn_of_disputes(request, action)
    address = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    return HttpResponseRedirect(address if is_ours else request.project.get_absolute_url())
