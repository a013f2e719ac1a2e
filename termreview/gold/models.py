"""Long lists are written once and read whole, so each is one JSON value. Changes to them are rows."""

from pathlib import Path
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from termreview.celery import Queue
from termreview.jobs.models import Job
from termreview.projects.models import LANGUAGE_CODE_LENGTH, Project
from termreview.runs.models import Run

NAME_LENGTH = 120

Listing = TypeVar("Listing", bound=models.Model)


class WithoutEntries(models.Manager[Listing]):
    """Leaves the megabytes of `entries` unread until they are asked for."""

    def get_queryset(self) -> models.QuerySet[Listing]:
        return super().get_queryset().defer("entries")


class Owned(models.Model):
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True


class SegmentSample(models.Model):
    """Segments to annotate, copied so that they outlive the run. Several annotators may share them."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    segments = models.JSONField()
    """Source and target sentences. Where the text is not parallel, the targets are empty."""
    seed = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{len(self.segments)} segments"


class GoldSet(Owned):
    class Origin(models.TextChoices):
        UPLOAD = "upload", "Uploaded"
        DECISIONS = "decisions", "Frozen decisions"
        ANNOTATION = "annotation", "Annotated"

    project = models.ForeignKey(Project, models.CASCADE, related_name="gold_sets")
    name = models.CharField(max_length=NAME_LENGTH)
    origin = models.CharField(max_length=10, choices=Origin)
    source_language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    target_language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    """A set of one language leaves the other empty."""
    exhaustive = models.BooleanField()
    entries = models.JSONField(default=list)
    """As first stored. `termreview.gold.entries` adds the annotations and the corrections."""
    sample = models.ForeignKey(SegmentSample, models.CASCADE, null=True, related_name="gold_sets")
    finished_segments = models.JSONField(default=list)
    size = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=1)

    objects = WithoutEntries["GoldSet"]()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["sample", "created_by"], name="one_set_an_annotator")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("gold:set", args=[self.project_id, self.pk])

    @property
    def languages(self) -> list[str]:
        return [code for code in (self.source_language, self.target_language) if code]

    @property
    def paired(self) -> bool:
        return len(self.languages) == 2

    @property
    def noun(self) -> str:
        return "pair" if self.paired else "term"

    def peers(self) -> models.QuerySet["GoldSet"]:
        """The project's other sets of the same languages."""
        languages = {"source_language": self.source_language, "target_language": self.target_language}
        return GoldSet.objects.filter(project=self.project_id, **languages).exclude(pk=self.pk)


class Annotation(models.Model):
    """A term marked in a segment of the sample, linked to its translation."""

    gold_set = models.ForeignKey(GoldSet, models.CASCADE, related_name="annotations")
    segment = models.PositiveIntegerField()
    source = models.TextField()
    source_start = models.PositiveIntegerField()
    source_end = models.PositiveIntegerField()
    target = models.TextField(blank=True)
    target_start = models.PositiveIntegerField(default=0)
    target_end = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["segment", "id"]

    def __str__(self) -> str:
        return self.source


class Correction(Owned):
    gold_set = models.ForeignKey(GoldSet, models.CASCADE, related_name="corrections")
    adds = models.BooleanField()
    entries = models.JSONField()
    """The entry that was added, or every spelling of the one that was removed."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{'Added' if self.adds else 'Removed'} “{' → '.join(filter(None, self.entries[0]))}”"


class ImportedList(Owned):
    """Another tool's candidates."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imported_lists")
    name = models.CharField(max_length=NAME_LENGTH)
    target_language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    entries = models.JSONField()
    """Source, target and whether the tool shortlisted it, in rank order."""
    size = models.PositiveIntegerField()

    objects = WithoutEntries["ImportedList"]()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class ListImport(Job):
    """An uploaded file on its way to becoming gold sets or an `ImportedList`."""

    queue = Queue.IMPORTS
    work = "termreview.gold.importing.read_upload"

    project = models.ForeignKey(Project, models.CASCADE, related_name="list_imports")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    file = models.TextField()
    file_name = models.TextField()
    is_gold = models.BooleanField()
    language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    """For candidates, their target language. For gold, its only language, or empty for pairs."""
    exhaustive = models.BooleanField(default=False)
    questions = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.file_name


class Evaluation(Job):
    """A list matched against a gold set by a worker. Disposable: it is redone whenever either changes."""

    queue = Queue.IMPORTS
    work = "termreview.gold.evaluating.evaluate"

    gold_set = models.ForeignKey(GoldSet, models.CASCADE, related_name="evaluations")
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    """Gives the texts, whichever list is scored."""
    subject = models.CharField(max_length=30)
    """The key of a `termreview.gold.subjects.Subject`."""
    matching = models.CharField(max_length=10)
    wanted = models.TextField()
    stamp = models.TextField(blank=True)
    """The state of the inputs that was last asked for, and the one that the stored figures are of."""
    stored_attempt = models.PositiveIntegerField(null=True)
    provenance = models.JSONField(default=dict)
    summary = models.JSONField(default=dict)
    """The report on the shortlist."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["gold_set", "run", "subject", "matching"], name="one_evaluation")
        ]

    def __str__(self) -> str:
        return f"Evaluation {self.pk}"

    @property
    def folder(self) -> Path:
        return self.run.folder / "evaluations" / str(self.pk)

    def path(self, attempt: int | None) -> Path:
        return self.folder / f"{attempt}.npz"


class SpotCheck(Owned):
    """A random sample of a run's candidates, judged to estimate precision without gold."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="spot_checks")
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    target_language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    provenance = models.JSONField()
    of_shortlist = models.BooleanField()
    population = models.PositiveIntegerField()
    seed = models.PositiveIntegerField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Spot check of {self.provenance['list']}"

    def get_absolute_url(self) -> str:
        return reverse("gold:spot_check", args=[self.project_id, self.pk])


class SpotCheckItem(models.Model):
    spot_check = models.ForeignKey(SpotCheck, models.CASCADE, related_name="items")
    rank = models.PositiveIntegerField()
    source = models.TextField()
    target = models.TextField(blank=True)
    multi_word = models.BooleanField()
    right = models.BooleanField(null=True)
    judged_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.source
