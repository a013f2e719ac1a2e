"""The concepts that follow from the verdicts, their import and export, and the consistency report."""
