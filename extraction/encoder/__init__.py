"""Finding the encoder: in a folder, in the download cache, or on Hugging Face."""

import logging
import os
from concurrent.futures import Future, wait
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tqdm import tqdm

from extraction.encoder.model import Encoder
from extraction.errors import InputError
from extraction.progress import Progress, silent

__all__ = ["DEFAULT_ENCODER", "Encoder", "load_encoder"]

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = ("config.json", "tokenizer.json", "model.safetensors")

logger = logging.getLogger(__name__)


def load_encoder(progress: Progress = silent) -> Encoder | None:
    """The encoder that `TERMREVIEW_ENCODER` names, or None if it is `off` or cannot be downloaded."""
    name = os.environ.get("TERMREVIEW_ENCODER") or DEFAULT_ENCODER
    if name.lower() == "off":
        return None
    folder = Path(name).expanduser()
    if folder.is_dir() or folder.is_absolute() or name.startswith("."):
        if missing := [file for file in FILES if not (folder / file).is_file()]:
            raise InputError(f"TERMREVIEW_ENCODER names the folder {folder}, which has no {missing[0]}.")
        return _opened(folder, folder.name)
    found = _cached(name) or _downloaded(name, progress)
    return _opened(found, name.rpartition("/")[2]) if found else None


@cache
def _opened(folder: Path, name: str) -> Encoder:
    try:
        return Encoder(folder, name)
    except (KeyError, ValueError) as error:
        raise InputError(f"The encoder in {folder} cannot be loaded as a BERT model: {error}") from error


def _cached(name: str) -> Path | None:
    paths = [try_to_load_from_cache(name, file) for file in FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _downloaded(name: str, progress: Progress) -> Path | None:
    """Download in a thread, so that progress is reported, and cancelling works, even on a stalled line."""
    share = 0.0
    outcome: Future[None] = Future()

    class Meter(tqdm):  # type: ignore[misc]
        def display(self, *args: Any, **kwargs: Any) -> None:
            nonlocal share
            share = self.n / self.total if self.total else 0.0

    def fetch() -> None:
        try:
            for file in FILES:
                hf_hub_download(name, file, tqdm_class=Meter)
            outcome.set_result(None)
        except Exception as error:  # The client's errors share no base class.
            outcome.set_exception(error)

    Thread(target=fetch, daemon=True).start()
    while not wait([outcome], timeout=0.3).done:
        progress(f"Downloading the encoder ({share:.0%})", share)
    if error := outcome.exception():
        logger.warning(
            "The encoder %s could not be downloaded, so extraction goes without it: %s", name, error
        )
    return _cached(name)
