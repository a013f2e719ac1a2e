import logging
import shutil
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from termreview.celery import app

logger = logging.getLogger(__name__)

LOW_SPACE_BYTES = 50 * 2**20


def check_database() -> None:
    User.objects.exists()


def check_broker() -> None:
    with app.connection_for_write(connect_timeout=2) as broker:
        broker.ensure_connection(max_retries=0)


def check_storage() -> None:
    settings.MEDIA_ROOT.mkdir(exist_ok=True)
    if shutil.disk_usage(settings.MEDIA_ROOT).free < LOW_SPACE_BYTES:
        raise OSError("The disk is nearly full.")


def passes(check: Callable[[], None]) -> bool:
    try:
        check()
    except Exception as error:  # The cause goes to the log, since anyone may ask this page.
        logger.warning("%s failed: %s", check.__name__, error)
        return False
    return True


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": passes(check_database),
        "broker": passes(check_broker),
        "storage": passes(check_storage),
    }
    return JsonResponse(
        checks, status=HTTPStatus.OK if all(checks.values()) else HTTPStatus.SERVICE_UNAVAILABLE
    )
