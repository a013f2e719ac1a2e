"""Decisions belong to the project and name the text that was judged, so they outlive every run."""

from uuid import uuid4

from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator
from django.db import models

from termreview.projects.models import LANGUAGE_CODE_LENGTH, Project
from termreview.runs.models import Run

LONGEST_TERM = 500

Pair = tuple[str, str, str]
"""A source key, a target language and a target key."""

WHOLE_TERM = ("", "")
"""The language and target key of a decision on the source term itself."""


class Outcome(models.TextChoices):
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    FORBIDDEN = "forbidden"
    WRONG = "wrong", "Wrong translation"
    PASSED = "passed", "Not chosen"
    NOT_A_TERM = "not_a_term", "Not a term"
    SKIPPED = "skipped"  # Only ever a decision.
    DISPUTED = "disputed"  # Only ever a verdict.


USABLE = (Outcome.PREFERRED, Outcome.ADMITTED)
IN_GLOSSARY = (*USABLE, Outcome.FORBIDDEN)
LEFT_OUT = (Outcome.WRONG, Outcome.PASSED, Outcome.NOT_A_TERM)


class Workbench(models.Model):
    """A project's review settings. Writers lock this row, and so take turns."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True)
    blind_share = models.PositiveSmallIntegerField(
        "Share of terms that two people judge blind, in percent",
        default=0,
        validators=[MaxValueValidator(100)],
    )
    keyed_by = models.CharField(max_length=20)
    """The release that worked out the keys of the project's decisions."""

    def __str__(self) -> str:
        return f"Review settings of project {self.project_id}"


class Action(models.Model):
    """One key press or click: the decisions that are stored together and undone together."""

    class Place(models.TextChoices):
        CARD = "card", "on a card"
        TABLE = "table", "in the table"
        CONCORDANCE = "concordance", "from the concordance"
        SETTLEMENT = "settlement", "to settle a disagreement"
        GLOSSARY = "glossary", "in the glossary"
        TERMBASE = "termbase", "by importing a termbase"

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.UUIDField(default=uuid4, unique=True)
    """Chosen by the browser, so that a save which is sent twice is stored once."""
    place = models.CharField(max_length=12, choices=Place)
    language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Action {self.token}"


class KeyedPair(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    source_key = models.TextField()
    language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    target_key = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def translation(self) -> tuple[str, str]:
        return self.language, self.target_key

    @property
    def pair(self) -> Pair:
        return self.source_key, self.language, self.target_key


class Decision(KeyedPair):
    """A line of the log. Lines are never removed, and only their keys are ever recomputed."""

    action = models.ForeignKey(Action, models.CASCADE, related_name="decisions")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    source = models.TextField()
    target = models.TextField(blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome)
    blind = models.BooleanField(default=False)
    settles = models.BooleanField(default=False)
    evidence = models.JSONField(default=dict)
    """What the corpus said at the time: see `decisions.Evidence`."""

    class Meta:
        indexes = [
            models.Index(fields=["project", "source_key"]),
            models.Index(fields=["project", "outcome", "user", "language", "source_key"]),
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}" if self.target else self.source


class Verdict(KeyedPair):
    """Where a pair stands now. Derived from the log by `opinions.resolve`."""

    outcome = models.CharField(max_length=10, choices=Outcome)
    decision = models.ForeignKey(Decision, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    awaits_second = models.BooleanField(default=False)
    blind_accepts = models.PositiveSmallIntegerField(null=True)
    """If two people judged the pair blind, how many of them accepted it."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "source_key", "language", "target_key"], name="one_verdict_per_pair"
            )
        ]
        indexes = [
            models.Index(fields=["project", "outcome", "language"]),
            models.Index(
                fields=["project", "user"], condition=models.Q(awaits_second=True), name="awaiting_second"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.source_key} → {self.target_key}: {self.outcome}"


class Claim(models.Model):
    """A card in someone's hand, which nobody else is dealt until the claim lapses."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    language = models.CharField(max_length=LANGUAGE_CODE_LENGTH, blank=True)
    source_key = models.TextField()
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "language", "source_key"], name="one_holder_per_card")
        ]

    def __str__(self) -> str:
        return self.source_key


class Ranking(models.Model):
    """What the queue has learnt about a run. Disposable: it never touches a verdict."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    upcoming = models.JSONField(default=list)
    """The ranks of the candidates to show next."""
    good_terms_left = models.FloatField(null=True)
    decided = models.PositiveIntegerField(default=0)
    learnt = models.PositiveIntegerField(default=0)
    """How many terms have been judged during this run's review, and how many the order takes in."""
    requested_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Ranking of run {self.run_id}"


class Comment(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    source = models.TextField()
    source_key = models.TextField()
    text = models.TextField("Comment", max_length=2000)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["project", "source_key"])]

    def __str__(self) -> str:
        return self.text
