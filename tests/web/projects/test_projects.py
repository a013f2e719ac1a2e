import pytest
from django.conf import settings
from django.db import connection
from django.urls import reverse

from termreview.projects.models import Deletion, Project
from termreview.review.decisions import Judgement, record
from termreview.review.models import Outcome
from termreview.runs.models import Candidate
from tests.fixtures.runs import store_pairs
from tests.fixtures.uploads import memory, upload


def create(client, **fields):
    return client.post(reverse("projects:create"), {"name": "Gearboxes", "source_language": "fr", **fields})


def test_languages_are_ticked_or_typed_as_names_or_codes(client_of):
    create(client_of("admin"), target_languages=["en"], other_targets="Polish, pt_br; English")
    assert Project.objects.get().target_languages == ["en", "pl", "pt-BR"]


@pytest.mark.parametrize(
    ("typed", "message"), [("Elvish!", "not a language code"), ("fr", "already the source language")]
)
def test_a_bad_language_is_named(client_of, typed, message):
    assert message in create(client_of("admin"), other_targets=typed).text
    assert not Project.objects.exists()


def test_the_list_holds_only_ones_own_projects(project, client_of):
    listed = {name: project.name in client_of(name).get("/").text for name in ("admin", "viewer", "outsider")}
    assert listed == {"admin": True, "viewer": True, "outsider": False}


def test_deleting_asks_for_the_name(project, client_of):
    response = client_of("manager").post(reverse("projects:delete", args=[project.pk]), {"name": "yes"})
    assert "not this project’s name" in response.text
    assert not Deletion.objects.exists()


def test_a_project_is_hidden_before_it_is_erased(project, client_of):
    client_of("manager").post(reverse("projects:delete", args=[project.pk]), {"name": "Brakes"})
    assert Project.objects.exists()
    assert client_of("admin").get(project.get_absolute_url()).status_code == 404


def test_deleting_leaves_none_of_the_text_on_disk(inline_tasks, project, cast, client_of):
    def files_that_tell():
        paths = [path for path in settings.DATA_DIR.rglob("*") if path.is_file() and "-shm" not in path.name]
        return [path.name for path in paths if b"zygomorphe" in path.read_bytes()]

    other = Project.objects.create(name="Other", source_language="fr", target_languages=["en"])
    kept = store_pairs(other)
    upload(client_of("manager"), project, memory(extra=[("Une fleur zygomorphe.", "A flower.")]))
    store_pairs(project, [("zygomorphe", "flower")], [("Une fleur zygomorphe.", "A flower.")])
    judgement = Judgement(source="zygomorphe", language="en", target="flower", outcome=Outcome.PREFERRED)
    record(project=project, user=cast.reviewer, judgements=[judgement])
    connection.close()  # Reading SQLite's files from this process would release its locks.
    assert files_that_tell()

    client_of("manager").post(reverse("projects:delete", args=[project.pk]), {"name": "Brakes"})

    assert (list(Project.objects.all()), Candidate.objects.count()) == ([other], kept.candidate_count)
    assert (project.folder.exists(), kept.folder.exists(), Deletion.objects.exists()) == (False, True, False)
    connection.close()
    assert files_that_tell() == []
