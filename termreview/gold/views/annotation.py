"""The desk at which an annotator marks one segment after another."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from extraction.errors import InputError
from extraction.formats import clean
from termreview.gold import annotating
from termreview.gold.annotating import SIDES
from termreview.gold.choices import number_in
from termreview.gold.models import GoldSet
from termreview.projects.access import ProjectRequest, project_view
from termreview.projects.models import Project, Role


def annotated_set(request: ProjectRequest, set_id: int) -> GoldSet:
    return get_object_or_404(request.project.gold_sets, pk=set_id, sample__isnull=False)


def own_set(request: ProjectRequest, set_id: int) -> GoldSet:
    gold_set = annotated_set(request, set_id)
    if gold_set.created_by_id != request.user.pk:
        raise PermissionDenied("These are someone else’s annotations. You can annotate the same segments.")
    return gold_set


@project_view(Role.REVIEWER)
@require_POST
def join(request: ProjectRequest, project: Project, set_id: int) -> HttpResponse:
    own = annotating.join_annotating(gold_set=annotated_set(request, set_id), user=request.user)
    return redirect("gold:annotate", project.pk, own.pk)


@project_view(Role.REVIEWER)
@require_safe
def resume(request: ProjectRequest, project: Project, set_id: int) -> HttpResponse:
    gold_set = own_set(request, set_id)
    return redirect("gold:segment", project.pk, set_id, (annotating.next_segment(gold_set) or 0) + 1)


@project_view(Role.REVIEWER)
@require_http_methods(["GET", "HEAD", "POST"])
def segment(request: ProjectRequest, project: Project, set_id: int, number: int) -> HttpResponse:
    """`number` counts from 1, as the page does."""
    gold_set = own_set(request, set_id)
    segments = annotating.segments_of(gold_set)
    if not 1 <= number <= len(segments):
        raise Http404
    if request.method == "POST":
        return act(request, gold_set, number - 1)
    marks = list(gold_set.annotations.filter(segment=number - 1))
    sides = []
    for side, code, sentence in zip(SIDES, gold_set.languages, segments[number - 1], strict=False):
        spans = [range(getattr(each, f"{side}_start"), getattr(each, f"{side}_end")) for each in marks]
        words = annotating.words_of(sentence, code)
        sides.append((side, code, [(word, any(word.start in span for span in spans)) for word in words]))
    finished = set(gold_set.finished_segments)
    context = {
        "gold_set": gold_set,
        "number": number,
        "sides": sides,
        "marks": marks,
        "finished": [each in finished for each in range(len(segments))],
    }
    return render(request, "gold/segment.html", context)


def act(request: ProjectRequest, gold_set: GoldSet, position: int) -> HttpResponse:
    posted = request.POST
    words = {
        side: {int(each) for each in posted.getlist(side) if each.isdecimal() and len(each) < 6}
        for side in SIDES
    }
    if (annotation_id := number_in(posted, "unmark")) is not None:
        annotating.unmark(gold_set=gold_set, annotation_id=annotation_id)
        return redirect(request.path)
    try:
        # Words that are still marked when the annotator moves on are linked, not lost.
        if "finish" not in posted or any(words.values()):
            forms = {side: clean(posted.get(f"{side}_form", "")) for side in SIDES}
            annotating.mark(gold_set=gold_set, segment=position, words=words, forms=forms)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(request.path)
    return move_on(request, gold_set, position) if "finish" in posted else redirect(request.path)


def move_on(request: ProjectRequest, gold_set: GoldSet, position: int) -> HttpResponse:
    annotating.finish_segment(gold_set=gold_set, segment=position)
    gold_set.refresh_from_db()
    if (following := annotating.next_segment(gold_set, position)) is None:
        messages.success(request, "All the segments are annotated.")
        return redirect(gold_set)
    return redirect("gold:segment", gold_set.project_id, gold_set.pk, following + 1)
