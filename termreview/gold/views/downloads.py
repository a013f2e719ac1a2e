"""Figures and entries as files."""

import io
import json
from collections.abc import Mapping
from typing import Any

from django.http import FileResponse

from extraction.evaluation.report import flattened
from extraction.formats.spreadsheets import Rows, write_csv


def table_file(name: str, rows: Rows) -> FileResponse:
    stream = io.BytesIO()
    write_csv(rows, stream)
    return FileResponse(io.BytesIO(stream.getvalue()), as_attachment=True, filename=f"{name}.csv")


def figures_file(name: str, figures: Mapping[str, Any], kind: str | None) -> FileResponse:
    """JSON, unless `kind` is csv."""
    if kind == "csv":
        return table_file(name, [("figure", "value"), *flattened(figures)])
    content = json.dumps(figures, indent=2, ensure_ascii=False).encode()
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=f"{name}.json")
