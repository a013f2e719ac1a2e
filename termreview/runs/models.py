from pathlib import Path

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from termreview.celery import Queue
from termreview.jobs.batches import delete_in_batches
from termreview.jobs.models import JobWithFiles, State
from termreview.projects.models import LANGUAGE_CODE_LENGTH, Kind, Project, project_folder


class RunQuerySet(models.QuerySet["Run"]):
    def finished(self) -> "RunQuerySet":
        """The runs whose candidates may be shown."""
        return self.filter(state=State.DONE)

    def current(self) -> "RunQuerySet":
        """The runs under review: at most one for each target language."""
        return self.filter(is_current=True)


class Run(JobWithFiles):
    """One extraction, for one target language. `termreview.runs.data.RunData` reads its text and arrays."""

    queue = Queue.EXTRACTION
    work = "termreview.runs.extracting.extract"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.PARALLEL)
    target_language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    method = models.CharField(max_length=120, default="auto")
    settings = models.JSONField(default=dict)
    is_current = models.BooleanField(default=False)

    version = models.CharField(max_length=20, blank=True)
    evidence = models.JSONField(default=list)
    material_stamp = models.TextField(blank=True)
    segment_count = models.PositiveIntegerField(default=0)
    candidate_count = models.PositiveIntegerField(default=0)
    shortlist_count = models.PositiveIntegerField(default=0)

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "target_language"],
                condition=models.Q(is_current=True),
                name="one_current_run",
            ),
            models.CheckConstraint(
                condition=models.Q(is_current=False) | models.Q(state=State.DONE), name="current_run_is_done"
            ),
        ]

    def __str__(self) -> str:
        return f"Run {self.pk} ({self.method})"

    def get_absolute_url(self) -> str:
        return reverse("runs:detail", args=[self.project_id, self.pk])

    @property
    def attempts_folder(self) -> Path:
        return project_folder(self.project_id) / "runs" / str(self.pk)

    def discard_partial_work(self) -> None:
        super().discard_partial_work()
        # Once a later attempt has begun, the rows are its own.
        delete_in_batches(self.candidates.filter(run__attempt=self.attempt))


class Candidate(models.Model):
    """A row of `extraction.result.Extraction.candidates`. Refer to it by its keys, never by a foreign key."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="candidates", db_index=False)
    rank = models.PositiveIntegerField()
    """Counts from 0, and is also the candidate's row in the run's arrays."""
    source = models.TextField()
    target = models.TextField(blank=True)
    source_key = models.TextField()
    target_key = models.TextField(blank=True)
    score = models.FloatField()
    frequency = models.PositiveIntegerField()
    shortlisted = models.BooleanField()
    source_frequency = models.PositiveIntegerField()
    target_frequency = models.PositiveIntegerField()
    source_variants = models.JSONField(default=list)
    target_variants = models.JSONField(default=list)
    source_long_form = models.TextField(blank=True)
    target_long_form = models.TextField(blank=True)
    part_of_speech = models.CharField(max_length=12)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["rank"]
        constraints = [models.UniqueConstraint(fields=["run", "rank"], name="one_candidate_at_a_rank")]
        indexes = [models.Index(fields=["run", "source_key", "rank"], name="candidates_of_a_term")]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}" if self.target else self.source
