"""The web application and the commands. docs/architecture.md shows how its apps build on each other."""

__version__ = "0.1.0"
