"""The entry point of both `termreview` and `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from termreview import __version__
from termreview.environment import make_private_folder

# Written out, because asking each command for its summary would import numba and pandas.
USAGE = """\
usage: termreview COMMAND [options]

The web app:
  serve      start the app, with its workers
  worker     run background jobs on another host
  backup     write everything to one archive
  restore    bring an archive back

Files, with no database:
  extract    write the ranked term pairs of a corpus
  align      link the words of tokenised sentence pairs
  convert    turn a memory or a termbase into another format
  evaluate   score a result against a gold list
  simulate   answer the review queue from a gold list

`termreview COMMAND --help` gives a command's options, and `termreview help` lists Django's commands."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "termreview.settings"
    match sys.argv[1:]:
        case [] | ["--help" | "-h"]:
            print(USAGE)
        case ["--version" | "version"]:
            print(__version__)
        case arguments:
            try:
                if arguments[0] == "migrate":
                    make_private_folder(settings.DATA_DIR)
                execute_from_command_line(["termreview", *arguments])
            except ImproperlyConfigured as error:
                sys.exit(str(error))
            except OperationalError as error:
                sys.exit(f"The database is not ready: {str(error).splitlines()[0]}. `serve` sets it up.")
            except KeyboardInterrupt:
                sys.exit(130)
