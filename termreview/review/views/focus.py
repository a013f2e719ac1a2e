"""The focus view, and the one endpoint through which it saves decisions and is dealt cards."""

import json
from typing import Any

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST

from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Project, Role
from termreview.review import decisions
from termreview.review.cards import Choice, answer, cards
from termreview.review.dealing import deal, skips
from termreview.review.figures import progress
from termreview.review.forms import CardForm, ChoiceForm, EntryForm
from termreview.review.models import Action, Claim, Outcome
from termreview.review.selectors import dispute_notice, open_candidates
from termreview.review.views.common import cleaned, go_back, with_run
from termreview.runs.models import Run

WHOLE_CARD = {"not_a_term": Outcome.NOT_A_TERM, "skip": Outcome.SKIPPED}


@project_view(Role.REVIEWER)
@require_GET
@ensure_csrf_cookie
@with_run
def focus(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    return render(request, "review/focus.html", {"run": run, "progress": progress(run)})


@project_view(Role.REVIEWER)
@require_POST
@with_run
def sync(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    owner, entries, holding = _read(request.body)
    if owner != str(request.user.pk):
        raise PermissionDenied("These decisions are someone else’s.")
    notices = [notice for entry in entries if (notice := _save(request, run, entry))]
    dealt = deal(run, request.user, holding)
    context = {"project": project, "run": run}
    return JsonResponse(
        {
            "cards": [
                render_to_string("review/_card.html", {**context, "card": card})
                for card in cards(run, request.user, dealt.new)
            ],
            "gone": [key for key in holding if key not in dealt.kept],
            "notices": notices,
            "progress": render_to_string("review/_progress.html", {"progress": progress(run)}),
            "finished": "" if dealt.kept or dealt.new else _finished(request, run),
        }
    )


@project_view(Role.REVIEWER)
@require_POST
@with_run
def bring_back(request: ProjectRequest, project: Project, run: Run) -> HttpResponse:
    decisions.bring_back_skipped(project=project, user=request.user, language=run.target_language)
    return go_back(request)


def _read(body: bytes) -> tuple[str, list[dict[str, Any]], list[str]]:
    try:
        message = json.loads(body)
        return (
            message["owner"],
            [dict(entry) for entry in message["entries"]],
            list(map(str, message["holding"])),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise BadRequest("That is not what the focus view sends.") from error


def _save(request: ProjectRequest, run: Run, entry: dict[str, Any]) -> str:
    """Store one entry, and return anything that the reviewer should be told about it."""
    try:
        header = cleaned(EntryForm(entry))
        if header["kind"] == "undo":
            decisions.undo(project=run.project, user=request.user, token=header["token"])
            return ""
        judgements = _judgements(run, header["kind"], entry)
    except BadRequest:
        # Refusing the whole request would hold up every decision behind this one.
        return f"The decision on “{entry.get('source', '')}” was not saved: a term is empty or too long."
    action = decisions.record(
        project=run.project,
        user=request.user,
        judgements=judgements,
        place=Action.Place.CARD,
        token=header["token"],
    )
    return dispute_notice(action)


def _judgements(run: Run, kind: str, entry: dict[str, Any]) -> list[decisions.Judgement]:
    card, language = cleaned(CardForm(entry)), run.target_language
    if kind in WHOLE_CARD:
        keys = card["key"], ""
        return [
            decisions.Judgement(source=card["source"], language=language, outcome=WHOLE_CARD[kind], keys=keys)
        ]
    given = entry.get("choices")
    if not (isinstance(given, list) and given and all(isinstance(choice, dict) for choice in given)):
        raise BadRequest("An answer needs its choices.")
    choices = [Choice(**cleaned(ChoiceForm(choice))) for choice in given]
    if any(bool(choice.target) != bool(language) for choice in choices):
        raise BadRequest("A pair needs both its terms.")
    return answer(run, card["key"], card["source"], choices)


def _finished(request: ProjectRequest, run: Run) -> str:
    held = Claim.objects.filter(
        project=run.project, language=run.target_language, expires_at__gt=timezone.now()
    )
    skipped = open_candidates(run, request.user.pk).filter(
        source_key__in=skips(run, request.user).values("source_key")
    )
    context = {
        "run": run,
        "skipped": skipped.order_by().values("source_key").distinct().count(),
        "held": held.count(),
    }
    return render_to_string("review/_finished.html", context, request)
