"""The web application. Each app imports only from its left: projects, runs, review, glossary, gold."""

__version__ = "0.1.0"
