"""The three levels that TBX and MultiTerm entries share: concept, language and term."""

from extraction.formats.concepts import Concept
from extraction.formats.fields import Fields, field_named, make_concept, make_term
from extraction.formats.markup import Element, name_of, text_of
from extraction.formats.request import Request

_GROUPS = {"descripGrp", "adminGrp", "termNoteGrp", "termGrp", "noteGrp"}
_TYPED = {"descrip", "admin", "termNote"}


def read_entry(
    entry: Element,
    entry_id: str,
    languages: list[tuple[str, Element]],
    term_names: tuple[str, ...],
    request: Request,
) -> Concept:
    """Definitions and notes on a wanted language, and definitions on its terms, go to the concept."""
    fields = [*_fields(entry, term_names), ("id", entry_id)]
    terms = []
    for code, section in languages:
        lower = _fields(section, term_names)
        for group in section[:]:
            if code and name_of(group) in term_names:
                own = _fields(group, ())
                terms.append(make_term(code, dict(own).get("term", ""), own))
                lower += [field for field in own if field[0] in ("definition", "subject")]
        if lower and request.wants(code):
            fields += lower
    return make_concept(terms, fields)


def _fields(element: Element, excluded: tuple[str, ...]) -> Fields:
    fields: Fields = []
    for child in element[:]:
        name = name_of(child)
        if name in _GROUPS:
            fields += [] if name in excluded else _fields(child, ())
        elif name == "term":
            fields.append((name, text_of(child)))
        elif field := field_named(child.get("type", "") if name in _TYPED else name):
            fields.append((field, text_of(child)))
    return fields
