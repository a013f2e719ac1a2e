"""Extraction runs and their candidates, which are disposable: decisions live further right."""
