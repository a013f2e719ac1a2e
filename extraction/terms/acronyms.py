"""Linking acronyms to the long forms that the text gives for them."""

import numpy as np

from extraction.languages import language
from extraction.languages.base import unaccented
from extraction.languages.text import Text
from extraction.terms.dictionary import written_as
from extraction.terms.spans import Spans

LONGEST = 10


def is_acronym(word: str) -> bool:
    capitals = sum(map(str.isupper, word))
    return 2 <= len(word) <= LONGEST and capitals >= 2 and 2 * capitals >= len(word)


def definitions(text: Text) -> tuple[Spans, Spans]:
    """The acronyms, and their long forms, in "long form (LF)" and "LF (long form)"."""
    short = np.array([is_acronym(word) for word in text.vocabulary], bool)[text.forms]
    opens = np.array([word in "(（" for word in text.vocabulary], bool)[text.forms]
    closes = np.array([word in ")）" for word in text.vocabulary], bool)[text.forms]
    found = []
    for bracket in np.flatnonzero(opens).tolist():
        first, last = text.bounds[text.sentence_of[bracket] :][:2].tolist()
        closing = bracket + 1 + int(np.argmax(closes[bracket + 1 : last])) if bracket + 1 < last else last
        if closing == bracket + 2 and short[bracket + 1]:
            acronym, end, starts = (
                bracket + 1,
                bracket,
                range(bracket - 1, max(first, bracket - LONGEST) - 1, -1),
            )
        elif bracket > first and short[bracket - 1] and closing > bracket + 1:
            acronym, end, starts = bracket - 1, closing, range(bracket + 1, bracket + 2)
        else:
            continue
        start = next((start for start in starts if _abbreviates(text, acronym, start, end)), None)
        if start is not None:
            found.append((acronym, start, end))
    acronyms, long_starts, long_ends = np.array(found, np.int32).reshape(-1, 3).T
    return Spans(acronyms, acronyms + 1), Spans(long_starts, long_ends)


def long_forms(text: Text) -> dict[str, str]:
    """Each acronym's first definition."""
    acronyms, expansions = definitions(text)
    return dict(zip(written_as(text, acronyms)[::-1], written_as(text, expansions)[::-1], strict=True))


def _abbreviates(text: Text, acronym: int, start: int, end: int) -> bool:
    """Whether the acronym's letters begin the words and come in their order (Schwartz and Hearst, 2003)."""
    letters = [char for char in unaccented(text.vocabulary[text.forms[acronym]]) if char.isupper()]
    words = [unaccented(text.vocabulary[form]).upper() for form in text.forms[start:end]]
    if words[0][0] != letters[0] or words[0].lower() in language(text.language).stop_words:
        return False
    rest = iter("".join(words))
    is_prose = all(word[0].isalnum() for word in words) and len(words) <= 2 * len(letters) + 1
    return is_prose and len("".join(words)) > 2 * len(letters) and all(letter in rest for letter in letters)
