import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("asking", "Needs an answer"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("interruptions", models.PositiveIntegerField(default=0)),
                ("heartbeat", models.DateTimeField(default=django.utils.timezone.now)),
                ("stage", models.TextField(blank=True)),
                ("progress", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("parallel", "Translations"),
                            ("comparable", "Comparable documents"),
                            ("monolingual", "One language"),
                        ],
                        default="parallel",
                        max_length=12,
                    ),
                ),
                ("target_language", models.CharField(blank=True, max_length=35)),
                ("method", models.CharField(default="auto", max_length=120)),
                ("settings", models.JSONField(default=dict)),
                ("is_current", models.BooleanField(default=False)),
                ("version", models.CharField(blank=True, max_length=20)),
                ("evidence", models.JSONField(default=list)),
                ("material_stamp", models.TextField(blank=True)),
                ("segment_count", models.PositiveIntegerField(default=0)),
                ("candidate_count", models.PositiveIntegerField(default=0)),
                ("shortlist_count", models.PositiveIntegerField(default=0)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("source", models.TextField()),
                ("target", models.TextField(blank=True)),
                ("source_key", models.TextField()),
                ("target_key", models.TextField(blank=True)),
                ("score", models.FloatField()),
                ("frequency", models.PositiveIntegerField()),
                ("shortlisted", models.BooleanField()),
                ("source_frequency", models.PositiveIntegerField()),
                ("target_frequency", models.PositiveIntegerField()),
                ("source_variants", models.JSONField(default=list)),
                ("target_variants", models.JSONField(default=list)),
                ("source_long_form", models.TextField(blank=True)),
                ("target_long_form", models.TextField(blank=True)),
                ("part_of_speech", models.CharField(max_length=12)),
                ("reason", models.TextField(blank=True)),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
            },
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)),
                fields=("project", "target_language"),
                name="one_current_run",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_current", False), ("state", "done"), _connector="OR"),
                name="current_run_is_done",
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(fields=["run", "source_key", "rank"], name="candidates_of_a_term"),
        ),
        migrations.AddConstraint(
            model_name="candidate",
            constraint=models.UniqueConstraint(fields=("run", "rank"), name="one_candidate_at_a_rank"),
        ),
    ]
