"""Extraction runs and their candidates, which are disposable: decisions belong to the project."""
