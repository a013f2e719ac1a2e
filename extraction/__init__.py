"""Bilingual term extraction: plain data in, a ranked table out. Start at `extraction.api`."""
