"""Streamed XML. A DOCTYPE is accepted, but nothing is fetched and no entity is expanded."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

from lxml import etree

from extraction.errors import InputError
from extraction.formats.files import InputFile

Element = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_BLOCK_BYTES = 1 << 16
# XML forbids control characters, raw or escaped, but real memories have them.
_CONTROL_BYTES = bytes([*range(9), *range(14, 28)])
_SEPARATORS_TO_SPACES = bytes.maketrans(b"\x0b\x0c\x1c\x1d\x1e\x1f", b" " * 6)
_CONTROL_REFERENCE = re.compile(
    rb"&#(?:x0*([0-8bcef]|1[0-9a-f])|0*([0-8]|1[124-9]|2\d|3[01]));", re.IGNORECASE
)
_ROOT = re.compile(
    r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^[>]*(?:\[.*?]\s*)?>\s*)*+<(?:\w+:)?(\w+)", re.S
)
_DECLARED_WIDE = re.compile(rb"""\A<\?xml[^>]*encoding=["']utf-?(16|32)""", re.IGNORECASE)


def root_name(file: InputFile) -> str | None:
    """The name of the root element, if the file is XML."""
    match = _ROOT.match(file.glimpse())
    return match[1] if match else None


def require_root(file: InputFile, title: str, roots: tuple[str, ...]) -> None:
    """Catch a file that has a format's extension and other content."""
    root = root_name(file)
    if root not in roots:
        cause = f"its root element is <{root}>" if root else "it does not begin as XML does"
        raise InputError(f"{file.name} is not a {title} file: {cause} (line 1).")


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between versions of one format."""
    return _local_name(tag) if isinstance(tag := element.tag, str) else ""


@lru_cache(maxsize=1024)
def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def elements(file: InputFile, *names: str, nested: bool = True) -> Iterator[Element]:
    """Yield each element with one of these names when it is complete, and free it afterwards.

    Without `nested`, one that lies inside another is left to its parent.
    """
    with file.open() as stream:
        parser = None
        try:
            for block, encoding in _blocks(stream):
                parser = parser or _parser(names, encoding)
                parser.feed(_without_controls(block))
                yield from _completed(parser, nested)
            if parser:
                parser.close()
                yield from _completed(parser, nested)
        except etree.XMLSyntaxError as error:
            cause = re.sub(r",? line \d+, column \d+.*", "", error.msg, flags=re.S).strip()
            raise file.damaged(f"its XML is not well-formed ({cause})", error.lineno) from error
        except UnicodeDecodeError as error:
            raise file.damaged(f"its {error.encoding} text is broken ({error.reason})") from error


def _parser(names: tuple[str, ...], encoding: str | None) -> etree.XMLPullParser:
    """Leave `collect_ids` alone: with it off, libxml2 loads the DTD in spite of `load_dtd`."""
    return etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        encoding=encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        huge_tree=True,  # Trados embeds whole documents as one text node.
        remove_comments=True,
        remove_pis=True,
    )


def _completed(parser: etree.XMLPullParser, nested: bool) -> Iterator[Element]:
    batch = [element for _, element in parser.read_events()]
    if not nested:
        batch = [element for element in batch if all(e.tag != element.tag for e in element.iterancestors())]
    if not batch:
        return
    yield from batch
    last = batch[-1]
    batch.clear()  # lxml frees an element at once only if Python holds no reference to it.
    last.clear(keep_tail=True)
    while (parent := last.getparent()) is not None:
        del parent[: parent.index(last)]
        last = parent


def _blocks(stream: IO[bytes]) -> Iterator[tuple[bytes, str | None]]:
    """Blocks in which ASCII is ASCII and no reference is cut, and any encoding to overrule the file's."""
    block = stream.read(_BLOCK_BYTES)
    found = json.detect_encoding(block)
    decoder = None if found == "utf-8" else codecs.getincrementaldecoder(found)()
    encoding = "utf-8" if decoder or _DECLARED_WIDE.match(block.lstrip()) else None
    held, started = b"", False
    while block:
        data = held + (decoder.decode(block).encode() if decoder else block)
        cut = data.find(b"&", -12)
        data, held = (data[:cut], data[cut:]) if cut >= 0 else (data, b"")
        yield (data if started else data.lstrip()), encoding
        block, started = stream.read(_BLOCK_BYTES), True
    yield held, encoding


def _without_controls(block: bytes) -> bytes:
    block = _CONTROL_REFERENCE.sub(lambda m: bytes([int(m[1], 16) if m[1] else int(m[2])]), block)
    return block.translate(_SEPARATORS_TO_SPACES, _CONTROL_BYTES)
