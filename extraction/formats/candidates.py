"""Ranked candidate lists: our own, and those of other extraction tools."""

import unicodedata
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from extraction.errors import InputError
from extraction.formats.codes import words_of
from extraction.formats.files import InputFile, Paths, replacing
from extraction.formats.headers import TEXT
from extraction.formats.registry import recognise
from extraction.formats.request import Request
from extraction.formats.spreadsheets import XLSX_MEDIA_TYPE, write_csv, write_tsv, write_xlsx
from extraction.formats.tables import Table, read_tables
from extraction.formats.termbases import read_termbase
from extraction.formats.text import clean
from extraction.formats.variants import match_codes

if TYPE_CHECKING:
    import pandas as pd

CANDIDATE_MEDIA_TYPES = {"tsv": "text/tab-separated-values", "csv": "text/csv", "xlsx": XLSX_MEDIA_TYPE}
_WRITERS = {"tsv": write_tsv, "csv": write_csv, "xlsx": write_xlsx}
_SCORE_HEADINGS = {"score", "confidence", "probability", "termhood", "weight"}
_FREQUENCY_HEADINGS = {"frequency", "freq", "count", "occurrences", "frequence"}
_SHORTLIST_HEADINGS = {"shortlisted", "shortlist"}

_Candidate = tuple[str, str, float, int, bool]


def write_candidates(table: "pd.DataFrame", stream: IO[bytes], kind: str = "tsv") -> None:
    """Write any table under its column names. Missing values are left blank."""
    table = table.astype({name: int for name in table.columns if table[name].dtype == bool})
    table = table.astype({name: float for name in table.columns if table[name].dtype.kind == "f"}).round(6)
    rows = table.astype(object).where(table.notna(), "").itertuples(index=False, name=None)
    _WRITERS[kind](chain([list(map(str, table.columns))], rows), stream)


def save_candidates(table: "pd.DataFrame", path: Path) -> None:
    """Write CSV or XLSX if the name says so, else TSV."""
    kind = path.suffix.lower().lstrip(".")
    with replacing(path) as stream:
        write_candidates(table, stream, kind if kind in _WRITERS else "tsv")


def read_candidates(path: Path | str | InputFile, request: Request) -> "pd.DataFrame":
    """The list in the file's order. Without a `shortlisted` column, every row counts as shortlisted.

    A missing score is NaN, and a missing frequency 0.
    """
    import pandas as pd  # Slow to load, and of no use to the other readers.

    types = {"source": str, "target": str, "score": float, "frequency": int, "shortlisted": bool}
    return pd.DataFrame(list(_candidates([path], request)), columns=list(types)).astype(types)


def _candidates(paths: Paths, request: Request) -> Iterator[_Candidate]:
    for file, reader in recognise(paths)[0]:
        if reader.tables:
            for table in read_tables(file, reader, request, trust_roles=True):
                yield from _from_table(table, file, request)
            continue
        for concept in read_termbase([file], request):
            terms = [(term.text, "") for term in concept.usable_terms(request.source)]
            for source, target in concept.pairs(*request.languages[:2]) if request.targets else terms:
                yield source, target, float("nan"), 0, True


def _from_table(table: Table, file: InputFile, request: Request) -> Iterator[_Candidate]:
    found = {
        c.language: n for n, c in reversed(list(enumerate(table.columns))) if c.field == TEXT and c.language
    }
    positions = {wanted: found[code] for code, wanted in match_codes(found, request, file.name).items()}
    if missing := [code for code in request.languages[:2] if code not in positions]:
        raise InputError(f"{file.name} has no column for {missing[0]}.")
    source, target = positions[request.source], positions[request.targets[0]] if request.targets else None
    score, frequency, shortlisted = (
        next((n for n, heading in enumerate(table.header) if names.intersection(words_of(heading))), None)
        for names in (_SCORE_HEADINGS, _FREQUENCY_HEADINGS, _SHORTLIST_HEADINGS)
    )
    for line, cells in table.rows:
        try:
            if term := clean(cells[source]):
                yield (
                    term,
                    "" if target is None else clean(cells[target]),
                    float("nan") if score is None else _score(cells[score]),
                    0 if frequency is None else _count(cells[frequency]),
                    shortlisted is None or _is_yes(cells[shortlisted]),
                )
        except ValueError as error:
            raise file.damaged(str(error), line) from error


def _plain(number: str) -> str:
    return "".join(unicodedata.normalize("NFKC", number).split())


def _score(cell: str) -> float:
    try:
        return float(_plain(cell).rstrip("%").replace("−", "-").replace(",", ".") or "nan")
    except ValueError:
        raise ValueError(f"the score “{cell}” is not a number") from None


def _count(cell: str) -> int:
    """A frequency is whole, so a separator before three digits can only mark thousands."""
    first, *groups = _plain(cell).replace("'", "").replace(",", ".").split(".")
    digits = first + "".join(group for group in groups if len(group) == 3)
    if digits and not (digits.isdecimal() and len(digits) < 16):
        raise ValueError(f"the frequency “{cell}” is not a whole number")
    return int(digits or 0)


def _is_yes(cell: str) -> bool:
    value = cell.strip().lower().removesuffix(".0").removesuffix(",0")
    if value in ("1", "true", "yes", "y", "x"):
        return True
    if value in ("0", "false", "no", "n", ""):
        return False
    raise ValueError(f"shortlisted must be 1 or 0, not “{cell}”")
