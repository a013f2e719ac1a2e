#!/usr/bin/env python
"""The `termreview` command, for a checkout."""

from termreview.cli import main

if __name__ == "__main__":
    main()
