from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from termreview.accounts.access import SignedInRequest, admin_view
from termreview.projects.access import ProjectRequest, project_view, visible_projects
from termreview.projects.deleting import delete_project
from termreview.projects.forms import DeletionForm, ProjectForm
from termreview.projects.models import Project, Role


@require_safe
def project_list(request: SignedInRequest) -> HttpResponse:
    return render(request, "projects/list.html", {"projects": visible_projects(request.user)})


@admin_view
@require_http_methods(["GET", "POST"])
def create(request: SignedInRequest) -> HttpResponse:
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        project = form.save()
        project.memberships.create(user=request.user, role=Role.MANAGER)
        return redirect("projects:uploads", project.pk)
    return render(request, "projects/create.html", {"form": form})


@project_view(Role.MANAGER)
@require_http_methods(["GET", "POST"])
def delete(request: ProjectRequest, project: Project) -> HttpResponse:
    form = DeletionForm(request.POST or None, project=project)
    if form.is_valid():
        delete_project(project)
        messages.success(request, f"“{project}” was deleted.")
        return redirect("projects:list")
    return render(request, "projects/delete.html", {"form": form})
