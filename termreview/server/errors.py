import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from termreview.jobs.attempts import is_disk_full


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since looking up its user needs the database."""
    error = sys.exception()
    status = (
        HTTPStatus.INSUFFICIENT_STORAGE if error and is_disk_full(error) else HTTPStatus.INTERNAL_SERVER_ERROR
    )
    return HttpResponse(render_to_string(f"{status.value}.html"), status=status)
