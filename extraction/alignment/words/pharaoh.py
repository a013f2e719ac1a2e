"""The plain-text formats that word aligners share: `source ||| target` lines in, `i-j` links out."""

from pathlib import Path

from extraction.alignment.words import align_words
from extraction.alignment.words.decision import by_sentence, decide
from extraction.encoder import load_encoder
from extraction.encoder.reading import read
from extraction.errors import InputError
from extraction.formats import InputFile, normalise_code
from extraction.formats.decoding import read_lines
from extraction.languages.compounds import split_compounds
from extraction.languages.tokeniser import pretokenised
from extraction.progress import Progress, silent, within


def align_file(path: Path, source: str, target: str, progress: Progress = silent) -> list[str]:
    """A line of zero-based links for each line of the file."""
    codes = [normalise_code(source), normalise_code(target)]
    sides = [pretokenised(side, code) for side, code in zip(_read_pairs(path, codes), codes, strict=True)]
    left, right = map(split_compounds, sides)
    encoder = load_encoder(within(progress, 0, 0.02))
    readings = read(encoder, [left.tokens, right.tokens], within(progress, 0.02, 0.5)) if encoder else []
    links = align_words(left.tokens, right.tokens, readings, within(progress, 0.5, 0.95))
    sources, targets = decide(left.tokens, right.tokens, links)
    found = by_sentence(sides[0], sides[1], left.owners[sources], right.owners[targets])
    return [" ".join([f"{i}-{j}" for i, j in line]) for line in found]


def _read_pairs(path: Path, codes: list[str]) -> tuple[list[str], list[str]]:
    sources, targets = [], []
    for number, line in enumerate(read_lines(InputFile.at(path), codes), 1):
        source, bars, target = line.partition("|||")
        if line.strip() and (not bars or "|||" in target):
            raise InputError(f"{path.name}, line {number}: write each pair as “source ||| target”.")
        sources.append(" ".join(source.split()))
        targets.append(" ".join(target.split()))
    if not (any(sources) and any(targets)):
        raise InputError(f"{path.name} has no sentence pairs.")
    return sources, targets
