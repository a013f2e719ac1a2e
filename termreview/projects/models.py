from pathlib import Path
from uuid import uuid4

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import models
from django.urls import reverse

from termreview.celery import Queue
from termreview.jobs.models import Job, JobWithFiles

LANGUAGE_CODE_LENGTH = 35


def project_folder(project_id: int) -> Path:
    """Where all of a project's files go, so that a backup or a deletion takes them all."""
    return Path(default_storage.path(f"projects/{project_id}"))


class Role(models.IntegerChoices):
    """Each role can do all that the ones below it can. Admins manage every project."""

    VIEWER = 1
    REVIEWER = 2
    MANAGER = 3


class Kind(models.TextChoices):
    """The kinds of corpus in `extraction.corpus`."""

    PARALLEL = "parallel", "Translations"
    COMPARABLE = "comparable", "Comparable documents"
    MONOLINGUAL = "monolingual", "One language"


class Project(models.Model):
    name = models.CharField(max_length=120)
    source_language = models.CharField(max_length=LANGUAGE_CODE_LENGTH)
    target_languages = models.JSONField(default=list, blank=True)
    """Language codes. With none, the project collects the terms of its source language alone."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("runs:overview", args=[self.pk])

    @property
    def languages(self) -> list[str]:
        return [self.source_language, *self.target_languages]

    @property
    def run_languages(self) -> list[str]:
        """The target languages, with "" standing in where there is none."""
        return self.target_languages or [""]

    @property
    def folder(self) -> Path:
        return project_folder(self.pk)


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_in_a_project")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"


class Invitation(models.Model):
    """A link that makes one person a member. Using it deletes it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.REVIEWER)
    recipient = models.CharField(max_length=120, blank=True)
    """A reminder for the managers. It does not restrict who can use the link."""
    token_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation to {self.project}"


class Upload(JobWithFiles):
    """Files that were sent together, and the job of reading them. `texts.py` holds what was read."""

    class Form(models.TextChoices):
        FILES = "files", "Translation memory"
        TRANSLATED = "translated", "Translated documents"
        COMPARABLE = "comparable", "Comparable documents"

    queue = Queue.IMPORTS
    work = "termreview.projects.importing.read_upload"

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    key = models.UUIDField(default=uuid4)
    """Names the folder, which is filled before the row exists."""
    form = models.CharField(max_length=12, choices=Form, default=Form.FILES)
    name = models.TextField()
    file_names = models.JSONField(default=dict)
    """The names as uploaded, under "source" and "target". On disk the files are numbered."""
    target_language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    """The language of the "target" files. A memory names its languages itself."""
    questions = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)

    digest = models.CharField(max_length=64, blank=True)
    kind = models.CharField(max_length=12, choices=Kind, blank=True)
    sizes = models.JSONField(default=dict)
    """The "segments" and "characters" for each target language, or for "" where there is none."""
    report = models.JSONField(default=dict)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("projects:upload", args=[self.project_id, self.pk])

    @property
    def home(self) -> Path:
        return project_folder(self.project_id) / "uploads" / self.key.hex

    @property
    def attempts_folder(self) -> Path:
        return self.home / "text"

    def original(self, side: str, number: int) -> Path:
        return self.home / side / str(number)


class Deletion(Job):
    """Hides a project at once, and outlives its rows until its files are gone too."""

    queue = Queue.IMPORTS
    work = "termreview.projects.deleting.erase"

    project_id = models.BigIntegerField(unique=True)

    def __str__(self) -> str:
        return f"Deletion of project {self.project_id}"
