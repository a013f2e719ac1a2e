"""The review and the glossary, in Chromium against a real server and worker."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from termreview.projects.models import Kind
from termreview.review.models import Decision, Outcome
from tests.fixtures.reviewing import entries, judge, verdicts
from tests.fixtures.runs import store_pairs
from tests.fixtures.web import PASSWORD

BELT, PAD, FLUID, PARKING = (
    "ceinture de sécurité",
    "plaquette de frein",
    "liquide de frein",
    "frein de stationnement",
)


@pytest.fixture
def started(server):
    """A server that is still starting would take the run being stored for an abandoned one."""
    return server.url


@pytest.fixture
def visit(started, page_of, project, run):
    def open_as(who, name, **query):
        page = page_of(who)
        page.goto(reverse(name, args=[project.pk], query=query))
        return page

    return open_as


@pytest.fixture
def focus(visit):
    page = visit("reviewer", "review:focus")
    shows(page, BELT)
    return page


def shows(page, term):
    expect(page.locator("#headword")).to_have_text(term)


def press(page, keys, then=None):
    for key in keys.split():
        page.keyboard.press(key)
    if then:
        shows(page, then)


def saved(page):
    expect(page.locator("#saving")).to_have_text("All saved")


def select_words(page, side, start, end):
    """Drag the pointer over some characters of the first sentence on one side."""
    boxes = page.locator(f"[data-side={side}] > span").first.evaluate(
        """(sentence, offsets) => offsets.map((offset) => {
            const walker = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
            while (walker.nextNode().length <= offset) offset -= walker.currentNode.length;
            const range = new Range();
            range.setStart(walker.currentNode, offset);
            return range.collapse(true) ?? range.getBoundingClientRect().toJSON();
        })""",
        [start, end],
    )
    page.mouse.move(boxes[0]["x"], boxes[0]["y"] + 5)
    page.mouse.down()
    page.mouse.move(boxes[1]["x"], boxes[1]["y"] + 5, steps=3)
    page.mouse.up()


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_one_key_decides_and_undo_goes_back_across_a_reload(focus, project):
    press(focus, "w", then=BELT)
    press(focus, "Enter", then=PAD)
    press(focus, "n", then=FLUID)
    press(focus, "s", then=PARKING)
    saved(focus)
    assert verdicts(project) == {
        f"{BELT} → seat belt": Outcome.WRONG,
        f"{BELT} → safety belt": Outcome.PREFERRED,
        PAD: Outcome.NOT_A_TERM,
    }
    focus.reload()
    shows(focus, PARKING)
    press(focus, "u u u u", then=BELT)
    saved(focus)
    assert verdicts(project) == {}
    press(focus, "2 1 Enter", then=PAD)
    press(focus, "f Enter", then=FLUID)
    saved(focus)
    assert verdicts(project) == {
        f"{BELT} → seat belt": Outcome.ADMITTED,
        f"{BELT} → safety belt": Outcome.PREFERRED,
        f"{PAD} → brake pad": Outcome.FORBIDDEN,
    }


def test_selecting_words_corrects_either_side_and_typing_fires_no_shortcut(focus, project):
    select_words(focus, "source", 13, 17)
    select_words(focus, "target", 17, 19)
    expect(focus.get_by_label("French term")).to_have_value("ceinture")
    focus.keyboard.type(" unwinds")
    press(focus, "Enter", then=PAD)
    for options in ({"isComposing": True}, {"repeat": True}, {"ctrlKey": True}):
        focus.locator("#stage").dispatch_event("keydown", {"key": "n", **options})
    press(focus, "? n")
    focus.get_by_label("Use these keys").uncheck()
    press(focus, "Escape n", then=PAD)
    saved(focus)
    assert entries(project) == [["ceinture", "belt unwinds"]]
    assert not Decision.objects.filter(outcome=Outcome.NOT_A_TERM).exists()


def test_nothing_is_lost_without_a_connection_or_a_login(focus, project):
    saved(focus)
    focus.context.set_offline(True)
    press(focus, "Enter", then=PAD)
    expect(focus.locator("#offline")).to_be_visible()
    Session.objects.all().delete()
    focus.context.set_offline(False)
    press(focus, "Enter", then=FLUID)
    expect(focus.locator("#saving")).to_have_text("2 not saved yet")
    focus.get_by_role("link", name="Sign in again").click()
    assert verdicts(project) == {}
    focus.locator("[name=username]").fill("reviewer")
    focus.locator("[name=password]").fill(PASSWORD)
    press(focus, "Enter", then=FLUID)
    assert entries(project) == [[BELT, "seat belt"], [PAD, "brake pad"]]


def test_two_reviewers_at_once_then_a_blind_disagreement_is_settled(focus, visit, project, axe):
    manager = visit("manager", "review:disagreements")
    manager.get_by_label("Share of terms").fill("100")
    click(manager, "Set the share")
    second = visit("colleague", "review:focus")
    shows(second, PARKING)
    press(focus, "Enter", then=PAD)
    saved(focus)
    for term in ("moteur", "disque", BELT):
        press(second, "s", then=term)
    press(second, "2 Enter")
    expect(second.locator("#notice")).to_contain_text("differently")
    assert entries(project) == []
    manager.reload()
    assert axe(manager) == []
    manager.get_by_label(f"Settle {BELT} → seat belt").get_by_text("Preferred").click()
    manager.get_by_label(f"Settle {BELT} → safety belt").get_by_text("Admitted").click()
    expect(manager.get_by_text("Nothing to settle")).to_be_visible()
    assert entries(project) == [[BELT, "seat belt", "safety belt"]]


def test_the_table_filters_judges_in_bulk_and_undoes(visit, project):
    page = visit("reviewer", "review:table")
    page.get_by_label("Search").fill("frein")
    expect(page.locator("tbody tr")).to_have_count(3)
    page.reload()
    page.get_by_label("Select this page").check()
    click(page, "Accept")
    expect(page.locator("tbody .badge")).to_have_text(["Preferred"] * 3)
    click(page, "Undo")
    expect(page.locator("tbody .badge")).to_have_count(0)


def test_a_missed_pair_is_added_commented_edited_and_exported(visit, project):
    page = visit("reviewer", "review:concordance", source="attaque")
    select_words(page, "source", 32, 36)
    select_words(page, "target", 25, 29)
    click(page, "Add to the glossary")
    page.get_by_role("link", name="Glossary").click()
    page.get_by_role("link", name="Edit peinture").click()
    page.get_by_label("Definition").fill("The painted finish.")
    click(page, "Save the entry")
    page.get_by_role("link", name="peinture").click()
    page.get_by_label("Comment", exact=True).fill("Checked with the client.")
    click(page, "Add the comment")
    expect(page.locator("main")).to_contain_text("from the concordance")
    expect(page.locator("main")).to_contain_text("Checked with the client.")
    page.get_by_role("link", name="Glossary").first.click()
    with page.expect_download() as download:
        click(page, "Download")
    assert all(text in download.value.path().read_text() for text in (">paintwork<", "The painted finish."))


def test_a_termbase_is_imported_merged_and_held_against_the_memory(visit, project, axe):
    page = visit("manager", "glossary:upload")
    termbase = f"fr,en\n{BELT},seat belt\nceinture,belt\n".encode()
    page.get_by_label("Termbase").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": termbase}
    )
    click(page, "Import")
    page.get_by_role("link", name="Check the text against it").click()
    click(page, "Check the text")
    page.get_by_role("link", name="Contradicts the glossary (1)").click()
    page.locator("summary", has_text="safety belt").click()
    expect(page.get_by_text("checked after a crash")).to_be_visible()
    assert axe(page) == []
    page.get_by_role("link", name="Glossary", exact=True).click()
    page.get_by_role("link", name="Edit ceinture", exact=True).click()
    page.get_by_role("link", name="Merge with another entry").click()
    page.get_by_label("Search").fill("seat")
    expect(page.get_by_text("1 entry")).to_be_visible()
    page.get_by_role("checkbox", name="ceinture de securite").check()
    click(page, "Merge the ticked entries")
    page.get_by_role("checkbox", name="ceinture", exact=True).check()
    click(page, "Move to a new entry")
    expect(page.get_by_role("heading", level=1)).to_have_text("ceinture")


def test_one_language_and_comparable_cards(visit, project):
    store_pairs(project, [("capot", "bonnet")], target="nl", kind=Kind.COMPARABLE)
    store_pairs(project, [("moteur", ""), ("année", "")], target="")
    page = visit("reviewer", "review:focus", language="nl")
    expect(page.get_by_text("Dutch, from other texts")).to_be_visible()
    page.get_by_role("link", name="Source alone").click()
    shows(page, "moteur")
    press(page, "Enter", then="année")
    press(page, "n")
    expect(page.get_by_text("Every candidate has been judged")).to_be_visible()
    assert entries(project) == [["moteur"]]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_passes_axe(focus, project, cast, axe, theme):
    focus.emulate_media(color_scheme=theme)
    for keys in ("f", "w", "e", "Escape ?"):
        press(focus, keys)
        assert axe(focus) == []
    key = judge(project, cast.reviewer, "moteur", "engine").decisions.get().source_key
    names = ["review:table", "review:concordance", "review:term", "glossary:list"]
    urls = [reverse(name, args=[project.pk], query={"source": "frein", "key": key}) for name in names]
    for url in [*urls, reverse("glossary:entry", args=[project.pk, project.concepts.get().pk])]:
        focus.goto(url)
        assert axe(focus) == [], url
