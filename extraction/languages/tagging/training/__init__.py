"""Trains the shipped taggers: `python -m extraction.languages.tagging.training --help`."""
