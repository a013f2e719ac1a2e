import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from termreview.projects.models import Role

NEW_ACCOUNT = {"username": "ada", "password1": "plum orchard 42", "password2": "plum orchard 42"}


@pytest.fixture
def link(project, client_of):
    return (
        client_of("manager")
        .post(reverse("projects:team", args=[project.pk]), {"role": Role.REVIEWER})
        .context["link"]
    )


def role_of(project, name):
    return project.memberships.filter(user__username=name).values_list("role", flat=True).first()


def test_a_newcomer_joins_by_link_and_the_link_is_spent(project, link):
    assert Client().post(link, NEW_ACCOUNT).url == project.get_absolute_url()
    assert Client().post(link, NEW_ACCOUNT | {"username": "eve"}).status_code == 404
    assert (role_of(project, "ada"), role_of(project, "eve")) == (Role.REVIEWER, None)


def test_a_preview_or_a_taken_name_does_not_spend_the_link(project, link, client_of):
    Client().get(link)
    assert "already exists" in Client().post(link, NEW_ACCOUNT | {"username": "Viewer"}).text
    client_of("outsider").post(link)
    assert role_of(project, "outsider") == Role.REVIEWER


def test_a_manager_who_follows_the_link_is_not_demoted(project, link, client_of):
    client_of("manager").post(link)
    assert (role_of(project, "manager"), project.invitations.count()) == (Role.MANAGER, 1)


def test_an_expired_link_does_not_name_the_project(project, link):
    project.invitations.update(expires_at=timezone.now())
    response = Client().get(link)
    assert (response.status_code, project.name in response.text) == (404, False)


def test_a_withdrawn_link_is_spent(project, link, client_of):
    client_of("manager").post(reverse("projects:withdraw", args=[project.pk, project.invitations.get().pk]))
    assert Client().get(link).status_code == 404


def test_a_manager_changes_and_removes_others_but_not_themselves(project, client_of):
    def change(name, **fields):
        url = reverse("projects:member", args=[project.pk, project.memberships.get(user__username=name).pk])
        return client_of("manager").post(url, fields).status_code

    assert [change("viewer", role=3), change("reviewer", remove=""), change("manager", role=1)] == [
        302,
        302,
        403,
    ]
    assert [role_of(project, name) for name in ("viewer", "reviewer", "manager")] == [3, None, 3]
    assert client_of("reviewer").get(project.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    ("address", "warned"), [("http://127.0.0.1", True), ("http://terms.example.org", False)]
)
def test_a_link_that_works_only_on_this_computer_says_so(project, client_of, settings, address, warned):
    settings.PUBLIC_URL = address
    page = client_of("manager").post(reverse("projects:team", args=[project.pk]), {"role": Role.REVIEWER})
    assert ("only on this computer" in page.text) == warned
