from typing import Any

from django import forms
from django.contrib.auth import forms as auth

from termreview.accounts import throttle

PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignInForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": "That username and password don’t match. An admin can reset a forgotten password."
    }

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        username = self.cleaned_data["username"]
        if not throttle.may_try(username, self.request.META["REMOTE_ADDR"]):
            raise forms.ValidationError(
                f"Too many wrong passwords. Try again in {throttle.WINDOW_MINUTES} minutes.", code="throttled"
            )
        cleaned = super().clean()
        throttle.forgive(username)
        return cleaned


class PlainPasswordFields(forms.BaseForm):
    """Replaces Django's list of password rules with one line."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.help_text = PASSWORD_HELP if name.endswith("password1") else ""
            if name.endswith("password2"):
                field.label = "Password again"


class AccountForm(PlainPasswordFields, auth.UserCreationForm):  # type: ignore[type-arg]
    pass


class ChangePasswordForm(auth.PasswordChangeForm, PlainPasswordFields):
    pass


class ResetPasswordForm(auth.SetPasswordForm, PlainPasswordFields):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        throttle.forgive(self.user.username)
        return super().save(commit)
