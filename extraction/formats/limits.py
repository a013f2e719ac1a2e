"""How much input is read. Anything larger is refused before the work starts, where that can be known."""

MAX_TOTAL_BYTES = 4 * 1024**3
"""All files of one job together, unpacked."""

MAX_DOCUMENT_BYTES = 512 * 1024**2
"""One document or workbook, which is held in memory whole."""

MAX_FILES = 50_000
MAX_ZIP_DEPTH = 2

MAX_SEGMENT_CHARACTERS = 10_000
"""Longer segments are skipped and counted."""

MAX_LINE_CHARACTERS = 5_000_000
