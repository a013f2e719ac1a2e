from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from termreview.projects.access import ProjectRequest, project_view, require
from termreview.projects.models import Project, Role
from termreview.review.blinding import kept_from
from termreview.review.forms import CommentForm
from termreview.review.history import log_of
from termreview.review.models import Comment, Outcome, Verdict
from termreview.runs.models import Candidate


@project_view(Role.VIEWER)
@require_http_methods(["GET", "POST"])
def term(request: ProjectRequest, project: Project) -> HttpResponse:
    """A source term's verdicts, history and comments."""
    if request.method == "POST":
        require(request, Role.REVIEWER)
    key = request.GET.get("key", "").replace("\0", "")
    log = log_of(project, key)
    comments = Comment.objects.filter(project=project, source_key=key).select_related("user").order_by("id")
    candidates = Candidate.objects.filter(run__in=project.runs.current(), source_key=key).order_by()
    names = [*(each.source for each in log), *candidates.values_list("source", flat=True)[:1]]
    if not (source := next(iter(names + [each.source for each in comments]), "")):
        raise Http404("Nothing is known of that term.")
    comment = Comment(project=project, user=request.user, source=source, source_key=key)
    form = CommentForm(request.POST or None, instance=comment)
    if form.is_valid():
        form.save()
        return redirect(request.get_full_path())
    if kept_from(request).filter(source_key=key).exists():
        return render(request, "review/term.html", {"source": source, "is_blind": True})
    verdicts = Verdict.objects.filter(project=project, source_key=key).exclude(outcome=Outcome.PASSED)
    verdicts = verdicts.select_related("decision").order_by("language", "decision")
    context = {"source": source, "verdicts": verdicts, "log": log, "comments": comments, "form": form}
    return render(request, "review/term.html", context)
