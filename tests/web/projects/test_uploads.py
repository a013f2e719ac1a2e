import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from termreview.projects.models import Kind
from termreview.projects.texts import materials
from tests.fixtures.uploads import document, file, memory, sentences, upload

pytestmark = pytest.mark.usefixtures("inline_tasks", "no_encoder")


@pytest.fixture
def manager(client_of):
    return client_of("manager")


def corpus_of(project):
    (material,) = materials(project)
    return material.corpus()


def set_targets(manager, project, *codes):
    manager.post(
        reverse("runs:settings", args=[project.pk]), {"name": project.name, "target_languages": codes}
    )
    project.refresh_from_db()


def test_the_report_gives_languages_samples_and_what_was_skipped(project, manager):
    page = upload(manager, project, memory(("fr", "en", "nl"), extra=[("Le capot.", "", "De motorkap.")]))
    assert "<dt>units kept</dt><dd>40</dd>" in page.text
    assert "<dt>skipped</dt><dd>1</dd>" in page.text
    for expected in ("Dutch", sentences("en")[0], str(page.context["skipped"][0][0])):
        assert expected in page.text
    assert corpus_of(project).target.sentences == sentences("en")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda: file("cut.tmx", '<tmx version="1.4"><body>', "<tu><tuv"), "line 2"),
        (lambda: SimpleUploadedFile("empty.tmx", b""), "empty.tmx is empty"),
        (lambda: memory(("it", "nl")), "French"),
        (lambda: file("old.doc", "Some text."), "Save it as DOCX"),
    ],
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(project, manager, bad, cause):
    upload(manager, project, memory())
    assert cause in upload(manager, project, bad()).text
    assert len(corpus_of(project).source.sentences) == 40
    assert len(list(project.folder.rglob("records-*"))) == 1


def test_a_table_without_a_header_is_previewed_and_asked_about(project, manager):
    page = upload(manager, project, memory(("nl", "en", "fr"), header=False))
    assert sentences("nl")[0] in page.text
    assert materials(project) == []
    url = reverse("projects:answer", args=[project.pk, page.context["upload"].pk])
    french, english, first_row = page.context["form"].ambiguity.questions
    manager.post(
        url,
        {
            "answer-0": french.choices[2].value,
            "answer-1": english.choices[1].value,
            "answer-2": first_row.default,
        },
    )
    corpus = corpus_of(project)
    assert (corpus.source.sentences, corpus.target.sentences) == (sentences("fr"), sentences("en"))


def test_the_same_file_twice_is_refused_whatever_its_name(project, manager):
    upload(manager, project, memory())
    assert "already has this text" in upload(manager, project, memory(name="copy.tsv")).text
    assert materials(project)[0].segments == 40


def test_a_fresh_export_adds_only_what_is_new_and_keeps_its_own_repeats(project, manager):
    repeated = ("Fermez le capot.", "Close the bonnet.")
    upload(manager, project, memory(stop=30))
    upload(manager, project, memory(stop=40, extra=[repeated] * 2))
    assert corpus_of(project).source.sentences == sentences("fr") + [repeated[0]] * 2


def test_line_aligned_files(project, manager):
    upload(manager, project, file("manual.en", *sentences("en")), file("manual.fr", *sentences("fr")))
    assert corpus_of(project).target.sentences == sentences("en")


def test_translated_documents_are_aligned_and_strays_are_named(project, manager):
    french = [document("guide_fr.txt", "fr"), document("stray_fr.txt", "fr", 40, 60)]
    page = upload(
        manager,
        project,
        *french,
        form="translated",
        target=[document("guide_en.txt", "en")],
        target_language="en",
    )
    assert page.context["report"]["unpaired"] == ["stray_fr.txt"]
    corpus = corpus_of(project)
    assert (sentences("fr")[0], sentences("en")[0]) == (
        corpus.source.sentences[0],
        corpus.target.sentences[0],
    )


def test_comparable_documents_show_their_pairing(project, manager):
    french, english = ([document(f"{n}.txt", code, n, n + 20) for n in (0, 20, 40)] for code in ("fr", "en"))
    page = upload(manager, project, *french, form="comparable", target=english, target_language="en")
    assert page.context["report"]["pairs"] == [[name, name] for name in ("0.txt", "20.txt", "40.txt")]
    assert corpus_of(project).target.names == ["0.txt", "20.txt", "40.txt"]


def test_one_language_alone_takes_documents_and_memories(project, manager):
    set_targets(manager, project)
    upload(manager, project, document("guide.txt", "fr", stop=20))
    upload(manager, project, memory(start=20))
    assert materials(project)[0].kind == Kind.MONOLINGUAL
    assert " ".join(corpus_of(project).source.sentences) == " ".join(sentences("fr"))


def test_a_language_added_later_is_read_from_the_same_upload(project, manager):
    upload(manager, project, memory(("fr", "en", "nl")))
    set_targets(manager, project, "en", "nl")
    assert [each.corpus().target.sentences for each in materials(project)] == [
        sentences("en"),
        sentences("nl"),
    ]


def test_removing_an_upload_removes_its_files(project, manager):
    added = upload(manager, project, memory()).context["upload"]
    manager.post(reverse("projects:remove_upload", args=[project.pk, added.pk]))
    assert (materials(project), added.home.exists()) == ([], False)


def test_the_samples_show_a_language_that_only_a_later_file_has(project, manager):
    set_targets(manager, project, "en", "nl")
    page = upload(manager, project, memory(name="a.tsv"), memory(("fr", "nl"), name="b.tsv"))
    assert sentences("nl")[0] in page.text
