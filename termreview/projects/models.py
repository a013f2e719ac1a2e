from pathlib import Path

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import models
from django.urls import reverse

LANGUAGE_CODE_LENGTH = 35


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
    def folder(self) -> Path:
        """Where all of the project's files go, so that a backup or a deletion takes them all."""
        return Path(default_storage.path(f"projects/{self.pk}"))


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_in_a_project")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"
