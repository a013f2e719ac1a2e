"""The link that creates the first admin. It stops working as soon as there is one."""

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac


def is_set_up() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def setup_token() -> str:
    return salted_hmac("termreview.accounts.setup", "first admin", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str | None:
    return None if is_set_up() else reverse("accounts:setup", args=[setup_token()])


def may_set_up(token: str) -> bool:
    return constant_time_compare(token, setup_token()) and not is_set_up()


@transaction.atomic
def save_first_admin(user: User) -> bool:
    """False if someone else has just used the link."""
    ContentType.objects.select_for_update().first()  # Any row that always exists will do for taking turns.
    if is_set_up():
        return False
    user.is_superuser = True
    user.save()
    return True
