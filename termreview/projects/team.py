"""Invitations and membership."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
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


def find_invitation(token: str) -> Invitation | None:
    return open_invitations().filter(token_digest=digest(token)).first()


def has_role(user: User, invitation: Invitation) -> bool:
    memberships = invitation.project.memberships.filter(user=user, role__gte=invitation.role)
    return user.is_superuser or memberships.exists()


@transaction.atomic
def accept(*, invitation: Invitation, user: User) -> bool:
    """Save `user` if new, and make them a member, unless someone else has just used the link."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if deleted:
        user.save()
        invitation.project.memberships.update_or_create(user=user, defaults={"role": invitation.role})
    return bool(deleted)
