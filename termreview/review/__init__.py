"""Judging candidates: an append-only log of decisions, the verdicts that follow, and the queue."""
