"""A manager's pages in a real browser: each is used, and checked for accessibility in both themes."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from termreview.projects.models import Project
from tests.fixtures.services import wait_until
from tests.fixtures.uploads import document, file, memory
from tests.fixtures.web import PASSWORD


@pytest.fixture
def check(axe):
    def accessible_and_no_wider_than_a_tablet(page):
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert axe(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 768

    return accessible_and_no_wider_than_a_tablet


@pytest.fixture
def manager(page_of, project):
    return page_of("manager", viewport={"width": 768, "height": 1024})


def choose(page, label, *files):
    payloads = [{"name": each.name, "mimeType": "text/plain", "buffer": each.read()} for each in files]
    page.get_by_label(label).set_input_files(payloads)


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_bad_file_then_a_table_that_needs_its_columns_picked(manager, project, check):
    manager.goto(project.get_absolute_url())
    check(manager)
    manager.get_by_role("link", name="Upload texts").click()
    choose(manager, "Files", file("cut.tmx", "<tmx><body>", "<tu"))
    press(manager, "Upload")
    expect(manager.get_by_role("alert")).to_contain_text("cut.tmx is damaged at line 2")
    check(manager)

    manager.get_by_role("link", name="Upload other files").click()
    choose(manager, "Files", memory(("en", "nl", "fr"), header=False))
    press(manager, "Upload")
    manager.get_by_role("group", name="Which column is in French?").get_by_label("Column 3").check()
    manager.get_by_role("group", name="Which column is in English?").get_by_label("Column 1").check()
    check(manager)
    press(manager, "Read the file")
    expect(manager.locator(".stats")).to_contain_text("units kept40")
    check(manager)


def test_comparable_documents_and_the_cost_of_a_method(manager, project, check):
    manager.goto(reverse("projects:uploads", args=[project.pk]))
    manager.get_by_role("link", name="Comparable documents").click()
    for label, code in (("French documents", "fr"), ("English documents", "en")):
        choose(manager, label, *(document(f"part{n}.txt", code, n, n + 20) for n in (0, 20, 40)))
    check(manager)
    press(manager, "Upload")
    expect(manager.get_by_role("row", name="part20.txt part20.txt")).to_be_visible()

    manager.get_by_role("link", name="Extraction").click()
    manager.get_by_text("Advanced").click()
    manager.get_by_role("radio", name="topic").last.check()
    expect(manager.locator("#cost")).to_contain_text("With topic, this takes")
    check(manager)


def test_an_invited_reviewer_joins(manager, project, open_page, check):
    manager.goto(reverse("projects:team", args=[project.pk]))
    press(manager, "Make a link")
    link = manager.get_by_label("Link", exact=True).input_value()
    check(manager)

    guest = open_page(viewport=manager.viewport_size)
    guest.goto(link)
    check(guest)
    guest.get_by_label("Username").focus()
    for text in ("ada", PASSWORD, PASSWORD):
        guest.keyboard.type(text)
        guest.keyboard.press("Tab")
    guest.keyboard.press("Enter")
    expect(guest.get_by_role("heading", level=1)).to_have_text("Brakes")
    expect(guest.get_by_role("link", name="Review", exact=True)).to_be_visible()


def test_deleting_a_project_asks_for_its_name(manager, project, check):
    manager.goto(reverse("runs:settings", args=[project.pk]))
    check(manager)
    manager.get_by_role("link", name="Delete").click()
    manager.get_by_label("Type the project’s name").fill("Brakes")
    press(manager, "Delete the project")
    expect(manager.get_by_role("status")).to_have_text("“Brakes” was deleted.")
    wait_until(lambda: not Project.objects.exists())
