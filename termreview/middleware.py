from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    """Sends people to the sign-in page. Scripts get 401, since they would take that page for success."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if "HX-Request" in request.headers or request.headers.get("Sec-Fetch-Dest") == "empty":
            return HttpResponse("You are signed out.", status=HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)
