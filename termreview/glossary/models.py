from pathlib import Path
from secrets import token_hex
from shutil import rmtree

from django.contrib.auth.models import User
from django.db import models
from django.utils.module_loading import import_string

from termreview.celery import Queue
from termreview.jobs.models import JobWithFiles
from termreview.projects.models import LANGUAGE_CODE_LENGTH, Project
from termreview.review.models import Action
from termreview.runs.models import Run


def new_code() -> str:
    return f"c{token_hex(6)}"


class Concept(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="concepts", db_index=False)
    code = models.TextField(default=new_code)
    """The entry's id in every export."""
    termbase_id = models.TextField(blank=True)
    """Its id in the termbase that it was imported from."""
    definition = models.TextField(blank=True)
    note = models.TextField(blank=True)
    subject = models.TextField("Subject field", blank=True)
    version = models.PositiveIntegerField(default=0)
    """Rises with every change, so that an edit made on a stale page is refused."""

    # Derived by `entries.save`, for sorting and searching. The heading is empty if every term is withheld.
    heading = models.CharField(max_length=100, blank=True)
    search_text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "code"], name="one_concept_for_a_code")]
        indexes = [models.Index(fields=["project", "heading"])]

    def __str__(self) -> str:
        return self.heading or self.code


class Term(models.Model):
    class Status(models.TextChoices):
        """As in `extraction.formats.Status`."""

        PREFERRED = "preferred"
        ADMITTED = "admitted"
        FORBIDDEN = "deprecated", "Forbidden"
        SUPERSEDED = "superseded"

    class PartOfSpeech(models.TextChoices):
        NOUN = "noun"
        VERB = "verb"
        ADJECTIVE = "adjective"
        ADVERB = "adverb"
        OTHER = "other"

    class Type(models.TextChoices):
        FULL_FORM = "fullForm", "Full form"
        ACRONYM = "acronym"
        ABBREVIATION = "abbreviation"
        SHORT_FORM = "shortForm", "Short form"
        VARIANT = "variant"
        PHRASE = "phrase"

    concept = models.ForeignKey(Concept, models.CASCADE, related_name="terms")
    language = models.CharField(max_length=LANGUAGE_CODE_LENGTH)
    text = models.TextField("Term")
    key = models.TextField(db_index=True)
    status = models.CharField(max_length=10, choices=Status, blank=True)
    part_of_speech = models.CharField(max_length=12, choices=PartOfSpeech, blank=True)
    type = models.CharField(max_length=12, choices=Type, blank=True)
    context = models.TextField(blank=True)
    note = models.TextField(blank=True)
    long_form_key = models.TextField(blank=True, db_index=True)
    """The key of what an acronym stands for, so that the two meet in one entry."""
    withheld = models.BooleanField(default=False)
    """Undone, disputed or removed. The term is kept, so that it would come back with its id and edits."""

    def __str__(self) -> str:
        return self.text

    @property
    def forbidden(self) -> bool:
        return self.status in (self.Status.FORBIDDEN, self.Status.SUPERSEDED)


class GlossaryJob(JobWithFiles):
    queue = Queue.IMPORTS

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.pk}"

    @property
    def attempts_folder(self) -> Path:
        return self.project.folder / "glossary" / f"{self._meta.model_name}-{self.pk}"

    def erase(self) -> None:
        rmtree(self.attempts_folder, ignore_errors=True)
        self.delete()


class TermbaseImport(GlossaryJob):
    work = "termreview.glossary.importing.import_termbase"

    name = models.TextField()
    questions = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)
    entries = models.PositiveIntegerField(default=0)
    new_entries = models.PositiveIntegerField(default=0)

    @property
    def file(self) -> Path:
        return self.attempts_folder / "upload"

    def discard_partial_work(self) -> None:
        import_string("termreview.glossary.journal.take_back")(self)  # By name, like `work`.


class ImportedBatch(models.Model):
    """What one transaction of an unfinished import changed: see `journal`."""

    job = models.ForeignKey(TermbaseImport, models.CASCADE, related_name="batches")
    attempt = models.PositiveIntegerField()
    action = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="+")
    concepts = models.JSONField()
    added_terms = models.JSONField()
    filled = models.JSONField()

    def __str__(self) -> str:
        return f"Batch {self.pk} of import {self.job_id}"


class Export(GlossaryJob):
    """A download that is too large to make while the browser waits."""

    work = "termreview.glossary.exporting.prepare"

    content = models.CharField(max_length=12)
    format = models.CharField(max_length=20)
    language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    notes = models.JSONField(default=list)

    @property
    def file(self) -> Path:
        return self.folder / "file"


class Report(GlossaryJob):
    """A consistency report on the text of one run."""

    work = "termreview.glossary.reports.make_report"

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
