"""Input files, whether loose, in a folder or in a ZIP; and output files that appear whole or not at all."""

import hashlib
import io
import json
import unicodedata
import uuid
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Self

from extraction.errors import InputError
from extraction.formats import limits

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)
_ENCRYPTED_FLAG = 1


@dataclass
class InputFile:
    name: str
    """What the user knows it as: the file's name, or its path inside the folder or ZIP."""

    size: int
    opener: Callable[[], IO[bytes]]
    packed: bool = False
    """Found in a folder or ZIP, where a file of no use to us is passed over rather than refused."""

    _stream: IO[bytes] | None = field(default=None, init=False, repr=False)

    @classmethod
    def at(cls, path: Path, name: str | None = None, packed: bool = False) -> Self:
        return cls(name or path.name, path.stat().st_size, lambda: path.open("rb"), packed)

    @property
    def extension(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def bytes_read(self) -> int:
        """How far its reader has come."""
        return self._stream.tell() if self._stream and not self._stream.closed else self.size

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        outer = self._stream
        try:
            with self.opener() as self._stream:
                yield self._stream
        except ZIP_FAULTS as error:
            raise self.damaged(f"it cannot be unpacked ({error})") from error
        finally:
            self._stream = outer

    def head(self, size: int = 4096) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def glimpse(self) -> str:
        """The beginning as text. Only its ASCII can be trusted, which is enough to tell the format."""
        head = self.head(1 << 16)
        return head.decode(json.detect_encoding(head), errors="replace")

    def in_memory(self) -> io.BytesIO:
        """The whole file, for formats that cannot be read from front to back."""
        refuse_above(self.size, limits.MAX_DOCUMENT_BYTES, self.name)
        return io.BytesIO(self.head(self.size))

    def digest(self) -> str:
        digest = hashlib.sha256()
        with self.open() as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
        return digest.hexdigest()

    def damaged(self, cause: str, line: int | None = None) -> InputError:
        place = f" at line {line}" if line else ""
        return InputError(f"{self.name} is damaged{place}: {cause.rstrip('.')}.")


Paths = Iterable[Path | str | InputFile]


def list_files(paths: Paths) -> list[InputFile]:
    """The files at `paths`, with folders and ZIPs opened, in a stable order and within the limits."""
    files: list[InputFile] = []
    total = 0
    for path in paths:
        for file in (member for loose in _loose_files(path) for member in _unpacked(loose)):
            files.append(file)
            total += file.size
            refuse_above(total, limits.MAX_TOTAL_BYTES, "The input, unpacked,")
            if len(files) > limits.MAX_FILES:
                raise InputError(f"The input has more than {limits.MAX_FILES:,} files, which is the limit.")
    if not files:
        raise InputError("There are no files to read: the folder or ZIP is empty.")
    return files


def without_copies(files: list[InputFile]) -> list[InputFile]:
    """Keep the first of each set of identical files."""
    sizes = Counter(file.size for file in files)
    first: dict[int | str, InputFile] = {}
    for file in files:
        first.setdefault(file.digest() if sizes[file.size] > 1 else file.size, file)
    return list(first.values())


def refuse_above(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit // 1024**2:,} MB.")


def open_package(file: InputFile, kind: str) -> zipfile.ZipFile:
    """Open an Office file, which is a ZIP that may unpack to far more than its size."""
    try:
        package = zipfile.ZipFile(file.in_memory())
    except (*ZIP_FAULTS, UnicodeDecodeError) as error:
        raise InputError(
            f"{file.name} cannot be opened as {kind}: it is damaged, has a password, or is in another format."
        ) from error
    unpacked = sum(member.size for member in members(package, file.name))
    refuse_above(unpacked, limits.MAX_TOTAL_BYTES, f"{file.name}, unpacked,")
    return package


def members(archive: zipfile.ZipFile, archive_name: str) -> Iterator[InputFile]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = unicodedata.normalize("NFC", member.filename.replace("\\", "/"))
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise InputError(f"{archive_name} has a password. Pack it again without one.")
        if member.header_offset < 0:
            raise InputError(f"{archive_name} is damaged: a part of it is missing.")
        if not name.endswith("/"):
            yield InputFile(name, member.file_size, partial(archive.open, member), packed=True)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write to `path`, leaving what was there untouched unless the block completes."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of the file to write.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist.")
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _loose_files(path: Path | str | InputFile) -> Iterator[InputFile]:
    if isinstance(path, InputFile):
        yield path
    elif (path := Path(path)).is_dir():
        for child in sorted(path.rglob("*")):
            name = unicodedata.normalize("NFC", child.relative_to(path).as_posix())
            if child.is_file() and not _is_clutter(name):
                yield InputFile.at(child, name, packed=True)
    elif path.is_file():
        yield InputFile.at(path)
    else:
        raise InputError(f"{path} is not a regular file." if path.exists() else f"{path} does not exist.")


def _unpacked(file: InputFile, depth: int = 0) -> Iterator[InputFile]:
    if file.extension not in (".zip", ".xlz", ".mqxlz"):
        yield file
        return
    if depth == limits.MAX_ZIP_DEPTH:
        raise InputError(f"{file.name} is a ZIP inside {depth} others, which is too deep. Unpack it first.")
    try:
        archive = zipfile.ZipFile(file.in_memory() if depth else _Reopening(file))
    except (*ZIP_FAULTS, UnicodeDecodeError) as error:
        raise file.damaged("it is not a complete ZIP file") from error
    for member in members(archive, file.name):
        if not _is_clutter(member.name):
            yield from _unpacked(member, depth + 1)


class _Reopening(io.RawIOBase):
    """A view of a file that holds no handle between reads, so that a listed ZIP needs no closing."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._file.size)[whence])
        return self._position

    def read(self, size: int = -1) -> bytes:
        with self._file.opener() as stream:
            stream.seek(self._position)
            data = stream.read(size)
        self._position += len(data)
        return data


def _is_clutter(name: str) -> bool:
    """What operating systems and Office leave beside the user's files."""
    return any(
        part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in PurePosixPath(name).parts
    )
