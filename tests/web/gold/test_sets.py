import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from extraction.evaluation import Counts
from termreview.gold.entries import entries_of
from termreview.gold.importing import import_gold
from termreview.gold.models import GoldSet
from termreview.review.models import Outcome
from tests.fixtures.gold import GOLD_PAIRS, store_gold_pairs
from tests.fixtures.live import ROOT
from tests.fixtures.reviewing import judge


@pytest.fixture
def manager(client_of, project):
    client = client_of("manager")

    def send(name, *ids, post=None, **query):
        url = reverse(f"gold:{name}", args=[project.pk, *ids])
        return client.get(url, query) if post is None else client.post(url, post, follow=True)

    return send


def upload(manager, name, text, view="upload_gold", **fields):
    return manager(
        view, post={"file": SimpleUploadedFile(name, text.encode()), "exhaustive": "True", **fields}
    )


def stored_files(project):
    return [
        path
        for path in project.folder.rglob("*")
        if path.is_file() and {"lists", "evaluations"} & set(path.parts)
    ]


@pytest.mark.parametrize(
    ("name", "text", "fields", "languages", "entries"),
    [
        ("a.csv", "English;French\r\nengine;moteur\r\n", {}, ["fr", "en"], [("moteur", "engine")]),
        (
            "a.txt",
            "moteur#engine\ncapot#bonnet\n",
            {},
            ["fr", "en"],
            [("moteur", "engine"), ("capot", "bonnet")],
        ),
        ("a.tsv", "fr\nmoteur\n", {}, ["fr"], [("moteur", "")]),
        ("a.txt", "engine\nbonnet\n", {"language": "en"}, ["en"], [("", "engine"), ("", "bonnet")]),
    ],
)
def test_an_upload_becomes_a_gold_set_that_scores(
    manager, project, run, name, text, fields, languages, entries
):
    upload(manager, name, text, **fields)
    gold_set = project.gold_sets.get()
    assert (gold_set.name, gold_set.languages, entries_of(gold_set)) == ("a", languages, entries)
    assert not stored_files(project)
    assert manager("evaluation").context["scores"].recall == 100


def test_a_multilingual_file_gives_a_set_for_each_target(project):
    project.target_languages = ["en", "ja"]
    sets = import_gold(
        project=project, path=ROOT / "termreview/sample/data/gold.tsv", name="S", exhaustive=True
    )
    assert [entries_of(each)[0][1] for each in sets] == ["seat belt", "シートベルト"]


def test_a_file_in_other_languages_is_refused_with_the_cause(manager, project):
    page = upload(manager, "a.tsv", "de\tes\nMotor\tmotor\n")
    assert "Nothing was imported" in page.text
    assert "German" in page.text
    assert not project.gold_sets.exists()
    assert (
        "Nothing was imported" not in manager("dismiss_import", project.list_imports.get().pk, post={}).text
    )
    assert not stored_files(project)


def test_lines_in_four_unnamed_languages_are_put_to_the_user(manager, project):
    lines = "électrovanne#elektroklep#solenoid valve#elettrovalvola\n"
    lines += "réchauffage#verwarming#heating#riscaldamento\n"
    assert "Say which" in upload(manager, "texsis.txt", lines).text
    job = project.list_imports.get()
    assert "Column 3: solenoid valve" in manager("questions", job.pk).text
    manager("questions", job.pk, post={"answer-0": "1", "answer-1": "3", "answer-2": "data"})
    assert entries_of(project.gold_sets.get()) == [
        ("électrovanne", "solenoid valve"),
        ("réchauffage", "heating"),
    ]


def test_the_order_of_two_unnamed_target_columns_is_not_guessed(manager, project):
    project.target_languages = ["nl", "en"]
    project.save()
    assert "Say which" in upload(manager, "gold.csv", "abus;abuse;misbruik\nfraude;fraud;fraude\n").text
    assert not project.gold_sets.exists()


def test_an_empty_file_is_refused(manager):
    assert "file is empty" in upload(manager, "a.tsv", "").text


def test_another_tools_list_is_scored_beside_the_runs(manager, project, run, gold_set):
    upload(
        manager, "Similis.csv", "Source,Target,Score\nle moteur,the engine,99\nchoc,crash,70\n", "upload_list"
    )
    (row,) = [row for row in manager("side_by_side").context["rows"] if row.subject.label == "Similis"]
    assert (row.evaluation.summary["precision"], row.evaluation.summary["right"]) == (50, 1)
    manager("delete_list", project.imported_lists.get().pk, post={})
    assert not row.evaluation.folder.exists()
    assert len(manager("side_by_side").context["rows"]) == 2


def test_frozen_decisions_stay_as_they_were(manager, project, cast, run):
    assert "nothing to freeze" in manager("freeze", post={"name": "May"}).text
    judge(project, cast.reviewer, "moteur", "engine")
    judge(project, cast.reviewer, "disque", "disc", Outcome.WRONG)
    manager("freeze", post={"name": "May"})
    judge(project, cast.reviewer, "capot", "bonnet")
    frozen = project.gold_sets.get()
    assert (entries_of(frozen), frozen.exhaustive) == ([("moteur", "engine")], False)


def test_a_correction_changes_the_score_and_can_be_undone(manager, run, gold_set):
    assert manager("evaluation").context["scores"].counts == Counts(6, 8, 9)
    manager("correct", gold_set.pk, post={"source": "disque", "target": "disc"})
    manager("correct", gold_set.pk, post={"source": "peinture", "target": "paintwork", "remove": ""})
    assert manager("evaluation").context["scores"].counts == Counts(7, 8, 9)
    manager("undo", gold_set.pk, gold_set.corrections.first().pk, post={})
    assert manager("evaluation").context["scores"].counts == Counts(6, 8, 8)


@pytest.mark.parametrize(("matching", "left"), [("tolerant", 1), ("exact", 2)])
def test_removing_an_entry_removes_all_that_match_it(manager, project, matching, left):
    gold_set = store_gold_pairs(project, [("frein", "brake"), ("freins", "brakes"), ("frein", "stop")])
    manager(
        "correct",
        gold_set.pk,
        post={"source": "frein", "target": "brake", "remove": "", "matching": matching},
    )
    assert GoldSet.objects.get().size == left


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"source": "moteur", "target": "engine"}, "already has"),
        ({"source": "moteur", "target": " "}, "required"),
        ({"source": "roue", "target": "wheel", "remove": ""}, "no longer has"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(manager, gold_set, entry, cause):
    assert cause in manager("correct", gold_set.pk, post=entry).text
    assert GoldSet.objects.get().revision == 1


def test_a_reviewer_cannot_correct_the_gold(client_of, project, gold_set):
    url = reverse("gold:correct", args=[project.pk, gold_set.pk])
    assert client_of("reviewer").post(url, {"source": "roue", "target": "wheel"}).status_code == 403


def test_a_set_can_be_searched_made_partial_and_deleted(manager, project, run, gold_set):
    assert list(manager("set", gold_set.pk, q="ENGINE").context["page"]) == [("moteur", "engine")]
    assert manager("evaluation").context["scores"].precision == 75
    manager("change_set", gold_set.pk, post={"name": "Client", "exhaustive": "False"})
    assert manager("evaluation").context["scores"].precision is None
    manager("delete_set", gold_set.pk, post={})
    assert not project.gold_sets.exists()
    assert not stored_files(project)


def test_a_downloaded_set_uploads_as_the_same_entries(manager, project):
    pairs = [*GOLD_PAIRS, ("=somme", "1-2")]
    text = manager("download_set", store_gold_pairs(project, pairs).pk).getvalue().decode()
    assert "'=somme" in text
    upload(manager, "again.csv", text)
    assert entries_of(project.gold_sets.get(name="again")) == pairs
