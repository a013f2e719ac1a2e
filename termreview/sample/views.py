from django.contrib.auth.models import User
from django.core.files import File
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from termreview.accounts.access import SignedInRequest, admin_view
from termreview.gold.importing import import_gold
from termreview.jobs import services as jobs
from termreview.projects.models import Project, Role
from termreview.projects.uploads import add_upload
from termreview.runs.services import extract_unread
from termreview.sample import DATA


@admin_view
@require_POST
def try_sample(request: SignedInRequest) -> HttpResponse:
    return redirect(create_sample(request.user))


def create_sample(user: User) -> Project:
    project = Project.objects.create(
        name="Sample: a car manual", source_language="fr", target_languages=["en", "it", "nl", "ja"]
    )
    project.memberships.create(user=user, role=Role.MANAGER)
    with (DATA / "corpus.tsv").open("rb") as file:
        upload = add_upload(project=project, user=user, files={"source": [File(file, "car-manual.tsv")]})
    jobs.perform(upload._meta.label, upload.pk, upload.attempt)  # Small enough to read on the spot.
    name = "Sample gold list (model-labelled)"
    import_gold(project=project, path=DATA / "gold.tsv", name=name, exhaustive=True, user=user)
    extract_unread(project=project, user=user)
    return project
