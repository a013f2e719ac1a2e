"""Invitations and membership."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from termreview.projects.models import Invitation, Project

INVITATION_DAYS = 14


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def invite(*, project: Project, role: int, recipient: str = "") -> str:
    """Return the link's token. Only its digest is kept, so that a backup lets nobody in."""
    token = secrets.token_urlsafe(24)
    expiry = timezone.now() + timedelta(days=INVITATION_DAYS)
    project.invitations.create(role=role, recipient=recipient, token_digest=digest(token), expires_at=expiry)
    return token


def lock_invitation(token: str) -> Invitation | None:
    """The open invitation, held until the transaction ends, so that two people cannot both use it."""
    return open_invitations().select_for_update().filter(token_digest=digest(token)).first()


def accept(*, invitation: Invitation, user: User) -> None:
    invitation.project.memberships.update_or_create(user=user, defaults={"role": invitation.role})
    invitation.delete()
