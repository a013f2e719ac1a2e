"""Many short texts on disk, read by position or searched without loading them.

A folder holds the texts as UTF-8, one on a line, beside an array of their byte offsets.
"""

import mmap
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import overload

import numpy as np
from numpy.typing import NDArray

BATCH = 20_000
SHORT_NEEDLE = 3


def fold(text: str) -> str:
    """The form in which texts are searched."""
    return text.casefold().replace("’", "'")


class Lines(Sequence[str]):
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def write(cls, path: Path, texts: Iterable[str]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        remaining = iter(texts)
        lengths = [np.zeros(1, np.int64)]
        with path.with_suffix(".txt").open("wb") as file:
            while batch := [text.replace("\n", " ").encode() + b"\n" for text in islice(remaining, BATCH)]:
                file.writelines(batch)
                lengths.append(np.fromiter(map(len, batch), np.int64))
        np.save(path.with_suffix(".npy"), np.concatenate(lengths).cumsum())

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        return np.load(self.path.with_suffix(".npy"), mmap_mode="r")

    @cached_property
    def content(self) -> mmap.mmap | bytes:
        with self.path.with_suffix(".txt").open("rb") as file:
            is_empty = not os.fstat(file.fileno()).st_size
            return b"" if is_empty else mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @overload
    def __getitem__(self, position: int) -> str: ...
    @overload
    def __getitem__(self, position: slice) -> list[str]: ...
    def __getitem__(self, position: int | slice) -> str | list[str]:
        if isinstance(position, slice):
            return [self[each] for each in range(len(self))[position]]
        position = range(len(self))[position]
        return self.content[self.offsets[position] : self.offsets[position + 1] - 1].decode()

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), BATCH):
            end = min(start + BATCH, len(self))
            yield from self.content[self.offsets[start] : self.offsets[end] - 1].decode().split("\n")


class SearchableLines(Lines):
    """Keeps a folded copy too, so that a search is one scan over bytes."""

    @classmethod
    def write(cls, path: Path, texts: Iterable[str]) -> None:
        Lines.write(path, texts)
        Lines.write(cls(path).folded.path, map(fold, Lines(path)))

    @cached_property
    def folded(self) -> Lines:
        return Lines(self.path.with_name(f"{self.path.name}-folded"))

    def search(self, text: str) -> NDArray[np.intp]:
        """The positions of the lines that contain `text`, whatever its case, in order."""
        if not (needle := fold(" ".join(text.split()))):
            return np.empty(0, np.intp)
        if len(needle.encode()) <= SHORT_NEEDLE and len(self):
            return self._scan(needle.encode())
        # Taking the rest of the line with each match gives one match for a line.
        matches = re.finditer(re.escape(needle.encode()) + rb".*", self.folded.content)
        starts = np.fromiter((match.start() for match in matches), np.int64)
        return np.searchsorted(self.folded.offsets, starts, side="right") - 1

    def _scan(self, needle: bytes) -> NDArray[np.intp]:
        """Compare every byte at once, which beats visiting each match when most lines have one."""
        content = np.frombuffer(self.folded.content, np.uint8)
        hits = content == needle[0]
        for shift, byte in enumerate(needle[1:], 1):
            hits[:-shift] &= content[shift:] == byte
            hits[-shift:] = False
        return np.flatnonzero(np.logical_or.reduceat(hits, self.folded.offsets[:-1]))
