from django.contrib.auth import views as auth
from django.urls import path

from termreview.accounts import forms, views

change_password = auth.PasswordChangeView.as_view(
    template_name="accounts/password.html", form_class=forms.ChangePasswordForm, success_url="/"
)
reset_password = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/password.html",
    form_class=forms.ResetPasswordForm,
    post_reset_login=True,
    success_url="/",
)

app_name = "accounts"
urlpatterns = [
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("setup/<str:token>/", views.setup, name="setup"),
    path("password/", change_password, name="password"),
    path("password/<uidb64>/<token>/", reset_password, name="reset"),
    path("people/", views.people, name="people"),
    path("people/<int:user_id>/", views.change_account, name="change"),
    path("people/<int:user_id>/reset/", views.make_reset_link, name="reset_link"),
]
