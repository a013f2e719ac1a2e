"""Who may open what. An outsider gets 404, as if the project did not exist; too low a role gets 403."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from termreview.accounts.access import SignedInRequest, View
from termreview.projects.models import Deletion, Project, Role


class ProjectRequest(SignedInRequest):
    project: Project
    role: Role


def visible_projects(user: User) -> QuerySet[Project]:
    projects = Project.objects.exclude(pk__in=Deletion.objects.values("project_id"))
    return projects if user.is_superuser else projects.filter(memberships__user=user)


def require(request: ProjectRequest, role: Role) -> None:
    if request.role < role:
        raise PermissionDenied(
            f"This takes a {role.label.lower()}, and you are a {request.role.label.lower()} here."
        )


def project_view(role: Role) -> Callable[[View], View]:
    """Turn the URL's `project_id` into the view's `project`, for members who have at least `role`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: ProjectRequest, project_id: int, **arguments: Any) -> HttpResponseBase:
            user = request.user
            project = request.project = get_object_or_404(visible_projects(user), pk=project_id)
            request.role = (
                Role.MANAGER if user.is_superuser else Role(project.memberships.get(user=user).role)
            )
            require(request, role)
            return view(request, project, **arguments)

        return guarded

    return decorate


def project_context(request: HttpRequest) -> dict[str, object]:
    """What every template under a `project_view` knows."""
    if (role := getattr(request, "role", None)) is None:
        return {}
    return {
        "project": getattr(request, "project", None),
        "role": role,
        "can_review": role >= Role.REVIEWER,
        "can_manage": role >= Role.MANAGER,
    }
