from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from extraction.formats import language_name
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Project, Role
from termreview.review.concordance import search
from termreview.review.decisions import Evidence, Judgement, record
from termreview.review.forms import PairForm, SearchForm
from termreview.review.models import Action, Outcome
from termreview.review.selectors import last_action
from termreview.review.table import with_statuses
from termreview.review.views.common import go_back, with_run
from termreview.runs.models import Run

PAGE_ROWS = 25


@project_view(Role.VIEWER)
@require_GET
@with_run
def concordance(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    form = SearchForm(request.GET, auto_id="search_%s")
    form.is_valid()
    words = {side: form.cleaned_data.get(side, "") for side in ("source", "target")}
    page = Paginator(search(run, **words), PAGE_ROWS).get_page(request.GET.get("page"))
    pair = PairForm(initial=words)
    _name_languages(form, run, "Find in {}")
    _name_languages(pair, run, "{} term")
    context = {
        "run": run,
        "form": form,
        "pair": pair,
        "searched": any(words.values()),
        "page": page,
        "last_action": last_action(project, request.user, Action.Place.CONCORDANCE),
    }
    return render(request, "review/concordance.html", context)


@project_view(Role.REVIEWER)
@require_POST
@with_run
def add_pair(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    form = PairForm(request.POST)
    _name_languages(form, run, "{} term")
    if form.is_valid():
        return go_back(request, _add(request, run, form.cleaned_data))
    messages.error(request, "Nothing was added: a term is empty or too long.")
    return go_back(request)


def _name_languages(form: SearchForm | PairForm, run: Run, label: str) -> None:
    for side, code in (("source", run.project.source_language), ("target", run.target_language)):
        if code:
            form[side].label = label.format(language_name(code))
            form.fields[side].widget.attrs["lang"] = code
        else:
            del form.fields[side]


def _add(request: ProjectRequest, run: Run, pair: dict[str, str]) -> Action:
    source, target = pair["source"], pair.get("target", "")
    evidence = Evidence(source_context=pair["source_context"], target_context=pair["target_context"])
    for found in search(run, source, target)[:1]:
        evidence["source_context"] = evidence["source_context"] or (found.source.text if found.source else "")
        evidence["target_context"] = evidence["target_context"] or (found.target.text if found.target else "")
    judgement = Judgement(
        source=source,
        language=run.target_language,
        target=target,
        outcome=Outcome.PREFERRED,
        evidence=evidence,
    )
    judgements = with_statuses(run.project, [judgement])
    return record(
        project=run.project, user=request.user, judgements=judgements, place=Action.Place.CONCORDANCE
    )
