from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from termreview.accounts.models import SignInTry
from termreview.accounts.setup import setup_path
from tests.fixtures.web import PASSWORD

NEW_ACCOUNT = {"username": "ada", "password1": "plum orchard 42", "password2": "plum orchard 42"}


def sign_in(name, password, address="127.0.0.1", **fields):
    return Client().post(
        reverse("accounts:login"), {"username": name, "password": password, **fields}, REMOTE_ADDR=address
    )


@pytest.mark.django_db
def test_the_setup_link_makes_one_admin_and_no_more(client):
    link = setup_path()
    assert client.post(link, NEW_ACCOUNT, follow=True).context["user"].is_superuser
    assert Client().post(link, NEW_ACCOUNT | {"username": "eve"}).status_code == 404
    assert (User.objects.count(), setup_path()) == (1, None)


@pytest.mark.django_db
def test_a_wrong_setup_link_or_a_weak_password_makes_no_admin(client):
    assert client.post(reverse("accounts:setup", args=["mistyped"]), NEW_ACCOUNT).status_code == 404
    assert (
        "too common"
        in client.post(setup_path(), NEW_ACCOUNT | dict.fromkeys(["password1", "password2"], "password")).text
    )
    assert not User.objects.exists()


def test_wrong_passwords_lock_one_address_out_for_a_while(cast):
    assert [sign_in("viewer", "wrong").status_code for _ in range(6)] == [200] * 5 + [429]
    assert sign_in("viewer", PASSWORD).status_code == 429
    SignInTry.objects.update(at=timezone.now() - timedelta(minutes=11))
    assert sign_in("viewer", PASSWORD).status_code == 302


def test_a_lockout_spares_other_people_and_other_addresses(cast):
    SignInTry.objects.bulk_create(SignInTry(username="viewer", address="127.0.0.1") for _ in range(5))
    assert sign_in("reviewer", PASSWORD).status_code == 302
    assert sign_in("viewer", PASSWORD).status_code == 429
    assert sign_in("viewer", PASSWORD, address="127.0.0.2").status_code == 302


@pytest.mark.parametrize("shared", [{"username": "viewer"}, {"address": "127.0.0.1"}])
def test_tries_spread_over_names_or_addresses_are_throttled_too(cast, shared):
    SignInTry.objects.bulk_create(SignInTry(**{"username": n, "address": n} | shared) for n in range(50))
    assert sign_in("viewer", PASSWORD).status_code == 429


def test_a_reset_link_works_once_and_ends_old_sessions(cast, client_of):
    old_session = client_of("viewer")
    link = client_of("admin").post(reverse("accounts:reset_link", args=[cast.viewer.pk])).context["link"]
    browser = Client()
    browser.post(
        browser.get(link).url, {"new_password1": "plum orchard 42", "new_password2": "plum orchard 42"}
    )
    assert sign_in("viewer", "plum orchard 42").status_code == 302
    assert old_session.get("/").status_code == 302
    assert "no longer works" in Client().get(link).text


def test_a_suspended_person_is_signed_out(cast, client_of):
    session = client_of("viewer")
    client_of("admin").post(reverse("accounts:change", args=[cast.viewer.pk]), {"change": "suspend"})
    assert session.get("/").status_code == 302


def test_the_last_admin_cannot_step_down(cast, client_of):
    response = client_of("admin").post(reverse("accounts:change", args=[cast.admin.pk]), {"change": "demote"})
    assert response.status_code == 403


def test_a_script_is_told_that_it_is_signed_out(project, client):
    assert client.get(project.get_absolute_url(), headers={"HX-Request": "true"}).status_code == 401
