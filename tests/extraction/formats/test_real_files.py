"""Files that real tools wrote, against what they are known to hold."""

import json
from contextlib import nullcontext

import pytest

from extraction.errors import InputError
from extraction.formats import Memory, Request, Skip, read_termbase
from tests.fixtures.files import SHARED, needs_shared

pytestmark = needs_shared
FOLDER = SHARED / "formats"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes()) if FOLDER.exists() else {}
TERMBASES = [name for name in EXPECTED if name.startswith(("tbx/", "multiterm/"))]
MEMORIES = [name for name in EXPECTED if "/" in name and name not in TERMBASES]


@pytest.mark.parametrize("name", MEMORIES)
def test_memory(name):
    expected = EXPECTED[name]
    request = Request(expected["source"], [expected["target"] or "fr"])
    rejected = sum(count for state, count in expected.get("states", {}).items() if "Rejected" in state)
    usable = expected["usable"] - expected["identical"] - rejected
    memory, pairs = Memory([FOLDER / "samples" / name], request), []
    with nullcontext() if usable else pytest.raises(InputError, match="Units skipped"):
        pairs = [[unit[code] for code in request.languages] for unit in memory.units()]
    assert len(pairs) == usable
    assert not usable or expected["pair"] in pairs
    assert memory.report.skipped[Skip.COPY] == expected["identical"]
    assert memory.report.skipped[Skip.REJECTED] == rejected


@pytest.mark.parametrize("name", TERMBASES)
def test_termbase(name):
    expected = EXPECTED[name]
    request = Request(expected["source"], [expected["target"]])
    concepts = read_termbase([FOLDER / "samples" / name], request)
    sides = [[concept.terms_in(code) for code in request.languages] for concept in concepts]
    first_pairs = [[source[0].text, target[0].text] for source, target in sides if source and target]
    assert len(first_pairs) == expected["usable"]
    assert expected["pair"] in first_pairs


def test_omegat_glossary():
    first, _ = read_termbase([FOLDER / "samples/glossary/omegat-utf16le.txt"], Request("en", ["fr"]))
    assert (first.pairs("en", "fr"), first.note) == ([("UTF", "Unicode Transformation Format")], "Comment #1")
