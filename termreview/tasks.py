"""Has numba compile its kernels while the admin is still signing up, not during their first run."""

from pathlib import Path

from django.utils.module_loading import import_string

import extraction
from termreview.celery import app


def kernels_are_compiled() -> bool:
    return any(Path(extraction.__file__).parent.rglob("*.nbi"))


@app.task
def compile_kernels() -> None:
    import_string("termreview.sample.rehearsal.rehearse")()  # By name, so that other workers stay light.
