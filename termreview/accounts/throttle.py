"""Slows down the guessing of passwords, without letting one address lock a person out everywhere."""

from datetime import timedelta

from django.utils import timezone

from termreview.accounts.models import SignInTry

WINDOW_MINUTES = 10
TRIES_AT_A_NAME_FROM_AN_ADDRESS = 5
TRIES_AT_A_NAME = TRIES_FROM_AN_ADDRESS = 50


def may_try(username: str, address: str) -> bool:
    """Count the try before it is made, so that guesses sent at once cannot slip through together."""
    SignInTry.objects.filter(at__lt=timezone.now() - timedelta(minutes=WINDOW_MINUTES)).delete()
    this_try = SignInTry.objects.create(username=username, address=address)
    at_name = SignInTry.objects.filter(username=username)
    allowed = (
        at_name.filter(address=address).count() <= TRIES_AT_A_NAME_FROM_AN_ADDRESS
        and at_name.count() <= TRIES_AT_A_NAME
        and SignInTry.objects.filter(address=address).count() <= TRIES_FROM_AN_ADDRESS
    )
    if not allowed:
        this_try.delete()
    return allowed


def forgive(username: str) -> None:
    SignInTry.objects.filter(username=username).delete()
