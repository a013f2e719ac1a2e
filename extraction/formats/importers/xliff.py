"""XLIFF 1.0 to 2.x, with the dialects of Trados (SDLXLIFF) and memoQ (MQXLIFF)."""

from collections.abc import Iterator
from functools import lru_cache

from extraction.formats.files import InputFile
from extraction.formats.inline import segment_text
from extraction.formats.markup import XML_LANG, Element, elements, name_of, require_root
from extraction.formats.reader import Reader, Skip, Unit
from extraction.formats.request import Request
from extraction.formats.unlabelled import Sides

_Segment = tuple[Element, Element | None, Skip | None]


def units(file: InputFile, request: Request) -> Iterator[Unit | Skip]:
    require_root(file, READER.title, READER.xml_roots)
    sides = Sides(file, request)
    declared_in = lru_cache(maxsize=1)(_declared_languages)
    for unit in elements(file, "trans-unit", "unit"):
        source_code, target_code = declared_in(unit.getparent())
        if not target_code and (translation := unit.find("{*}target")) is not None:
            target_code = translation.get(XML_LANG)
        for source, target, skip in _segments_2(unit) if name_of(unit) == "unit" else _segments_1(unit):
            if target is None or not request.targets or not (len(target) or target.text):
                yield _with_any_target(sides.source(source_code), source, target_code, target)
            elif skip:
                yield skip
            else:
                codes = sides.both(source_code, target_code)
                yield dict(zip(codes, (segment_text(source), segment_text(target)), strict=True))


def _with_any_target(code: str, source: Element, target_code: str | None, target: Element | None) -> Unit:
    """A unit that needs no translation, or has none, is no reason to ask about the target language."""
    unit = {target_code: "" if target is None else segment_text(target)} if target_code else {}
    return unit | {code: segment_text(source)}


def _declared_languages(container: Element) -> tuple[str | None, str | None]:
    source = target = None
    for parent in (container, *container.iterancestors()):
        source = source or parent.get("source-language") or parent.get("srcLang")
        target = target or parent.get("target-language") or parent.get("trgLang")
    return source, target


def _segments_1(unit: Element) -> Iterator[_Segment]:
    """Only the unit's own children count: `alt-trans` and memoQ's history hold other pairs."""
    children = {name_of(child): child for child in unit[::-1]}
    target = children.get("target")
    skip = _memoq_reason(unit) or _target_reason(target)
    sources = _marks(children.get("seg-source"))
    targets = _marks(target) if sources else {}
    if sources and (targets or target is None):
        reasons = {seg.get("id"): _trados_reason(seg) for seg in unit.iterfind("{*}seg-defs/{*}seg")}
        for mid, source in sources.items():
            yield source, targets.get(mid), skip or reasons.get(mid.replace("_x0020_", " "))
    elif "source" in children and not (target is None and unit.get("translate") == "no"):
        yield children["source"], target, skip


def _segments_2(unit: Element) -> Iterator[_Segment]:
    for segment in unit.iterchildren("{*}segment"):
        if (source := segment.find("{*}source")) is not None:
            yield source, segment.find("{*}target"), _reason(segment.get("subState"))


def _marks(element: Element | None) -> dict[str, Element]:
    marks = () if element is None else element.iter("{*}mrk")
    return {mark.get("mid", ""): mark for mark in marks if mark.get("mtype") == "seg"}


def _target_reason(target: Element | None) -> Skip | None:
    if target is None or target.get("state") in ("translated", "signed-off", "final"):
        return None
    return _reason(target.get("state")) or _reason(target.get("state-qualifier"))


def _trados_reason(segment: Element) -> Skip | None:
    untouched_match = segment.get("conf", "Draft") == "Draft" and segment.get("origin") == "tm"
    return (
        Skip.FUZZY
        if untouched_match and _is_partial(segment.get("percent"))
        else _reason(segment.get("conf"))
    )


def _memoq_reason(unit: Element) -> Skip | None:
    status = unit.get("{MQXliff}status")
    return (
        Skip.FUZZY
        if status == "PreTranslated" and _is_partial(unit.get("{MQXliff}percent"))
        else _reason(status)
    )


def _is_partial(percent: str | None) -> bool:
    return percent is not None and percent.isdecimal() and len(percent) < 3


def _reason(status: str | None) -> Skip | None:
    status = (status or "").lower()
    if "rejected" in status:
        return Skip.REJECTED
    return Skip.FUZZY if "fuzzy" in status else None


READER = Reader("XLIFF", (".xlf", ".xliff", ".sdlxliff", ".mqxliff"), xml_roots=("xliff",), units=units)
