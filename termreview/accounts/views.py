from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from termreview.accounts.access import SignedInRequest, absolute_url, admin_view
from termreview.accounts.forms import AccountForm, SignInForm
from termreview.accounts.setup import is_set_up, may_set_up, save_first_admin

ACCOUNT_CHANGES = {
    "promote": {"is_superuser": True},
    "demote": {"is_superuser": False},
    "suspend": {"is_active": False},
    "restore": {"is_active": True},
}


class SignIn(auth.LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(is_set_up=is_set_up(), **kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


def spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=HTTPStatus.NOT_FOUND)


@login_not_required
@require_http_methods(["GET", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not may_set_up(token):
        return spent_link(request)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        admin = form.save(commit=False)
        if not save_first_admin(admin):
            return spent_link(request)
        login(request, admin)
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/setup.html", {"form": form})


@admin_view
@require_safe
def people(request: SignedInRequest) -> HttpResponse:
    users = User.objects.annotate(project_count=Count("memberships")).order_by("username")
    return render(request, "accounts/people.html", {"people": users})


@admin_view
@require_POST
def change_account(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    if person == request.user:
        raise PermissionDenied(
            "Ask another admin to change your own account, so that one admin is always left."
        )
    if change := ACCOUNT_CHANGES.get(request.POST.get("change", "")):
        User.objects.filter(pk=person.pk).update(**change)
        messages.success(request, f"The account of {person} was changed.")
    return redirect("accounts:people")


@admin_view
@require_POST
def make_reset_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    arguments = [urlsafe_base64_encode(str(person.pk).encode()), default_token_generator.make_token(person)]
    link = absolute_url(request, reverse("accounts:reset", args=arguments))
    return render(request, "accounts/reset_link.html", {"person": person, "link": link})
