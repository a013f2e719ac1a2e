"""Adding and removing uploads."""

from collections.abc import Mapping, Sequence
from shutil import rmtree
from typing import Any

from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage

from extraction.formats import clean
from termreview.jobs import services as jobs
from termreview.projects.models import Project, Upload


def add_upload(
    *,
    project: Project,
    user: User,
    files: Mapping[str, Sequence["File[Any]"]],
    form: str = Upload.Form.FILES,
    target_language: str = "",
) -> Upload:
    """Keep the files of each side as they came. The caller starts the job that reads them."""
    names = {side: [clean(file.name or "") for file in sent] for side, sent in files.items()}
    first, *others = (name for side in names.values() for name in side)
    name = " and ".join([first, *others]) if len(others) < 2 else f"{first} and {len(others):,} more"
    upload = Upload(
        project=project,
        created_by=user,
        form=form,
        name=name,
        file_names=names,
        target_language=target_language,
    )
    try:
        for side, sent in files.items():
            for number, file in enumerate(sent):
                default_storage.save(
                    upload.original(side, number).relative_to(default_storage.path("")).as_posix(), file
                )
        upload.save()
    except Exception:
        rmtree(upload.home, ignore_errors=True)
        raise
    return upload


def remove_upload(upload: Upload) -> None:
    upload.delete()
    rmtree(upload.home, ignore_errors=True)


def read_memories_again(project: Project) -> None:
    """After a change of target languages, since only the wanted ones were kept."""
    for upload in project.uploads.filter(form=Upload.Form.FILES).order_by("id"):
        if not upload.is_done or "memory" in upload.report:
            jobs.restart(upload)
