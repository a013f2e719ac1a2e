from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from termreview.accounts.access import absolute_url
from termreview.accounts.forms import AccountForm
from termreview.accounts.views import spent_link
from termreview.projects import team
from termreview.projects.access import ProjectRequest, project_view, require
from termreview.projects.forms import InvitationForm, RoleForm
from termreview.projects.models import Project, Role


@project_view(Role.VIEWER)
@require_http_methods(["GET", "POST"])
def members(request: ProjectRequest, project: Project) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), ""
    if request.method == "POST":
        require(request, Role.MANAGER)
    if form.is_valid():
        token = team.invite(project=project, **form.cleaned_data)
        link = absolute_url(request, reverse("projects:join", args=[token]))
    context = {
        "memberships": project.memberships.select_related("user").order_by("-role", "user__username"),
        "invitations": team.open_invitations().filter(project=project).order_by("-id"),
        "roles": Role.choices,
        "form": InvitationForm() if link else form,
        "link": link,
        "days": team.INVITATION_DAYS,
    }
    return render(request, "projects/team.html", context)


@project_view(Role.MANAGER)
@require_POST
def change_member(request: ProjectRequest, project: Project, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(project.memberships, pk=membership_id)
    if membership.user == request.user:
        raise PermissionDenied("Ask another manager to change your own role.")
    if "remove" in request.POST:
        membership.delete()
        messages.success(request, f"{membership.user} has left the project. Their decisions stand.")
    elif (form := RoleForm(request.POST, instance=membership)).is_valid():
        form.save()
        messages.success(request, f"{membership.user} is now a {membership.get_role_display().lower()}.")
    return redirect("projects:team", project.pk)


@project_view(Role.MANAGER)
@require_POST
def withdraw_invitation(request: ProjectRequest, project: Project, invitation_id: int) -> HttpResponse:
    get_object_or_404(project.invitations, pk=invitation_id).delete()
    return redirect("projects:team", project.pk)


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := team.find_invitation(token)) is None:
        return spent_link(request)
    member = request.user if isinstance(request.user, User) else None
    # A manager who tries the link must neither use it up nor be demoted by it.
    has_no_need = member is not None and team.has_role(member, invitation)
    form = AccountForm(request.POST or None)
    if request.method == "POST" and not has_no_need and (member or form.is_valid()):
        user = member or form.save(commit=False)
        if not team.accept(invitation=invitation, user=user):
            return spent_link(request)
        login(request, user)
        return redirect(invitation.project)
    context = {"invitation": invitation, "form": form, "has_no_need": has_no_need}
    return render(request, "projects/join.html", context)
