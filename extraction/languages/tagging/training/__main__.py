"""Train the shipped taggers and the head on the default encoder. Takes about 15 minutes of processor time."""

import argparse
import os
import sys
from pathlib import Path

from extraction.encoder import DEFAULT_ENCODER, Encoder, load_encoder
from extraction.languages import tokenise
from extraction.languages.tagging import MODELS, SHIPPED
from extraction.languages.tagging.training.distillation import fit_head, fit_perceptron, teach
from extraction.languages.tagging.training.manuals import read_manuals
from extraction.languages.tagging.training.treebanks import TREEBANK_NAMES, read_treebanks

TEACHER = "sentence-transformers/LaBSE"
MANUAL_FOLDERS = ("usr/share/doc/debian-handbook/html/{}-*", "usr/share/libreoffice/help/{}*")
TAUGHT_TOKENS = 150_000


def encoder_named(name: str) -> Encoder:
    os.environ["TERMREVIEW_ENCODER"] = name
    return load_encoder() or sys.exit(f"The encoder {name} could not be downloaded.")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m extraction.languages.tagging.training", description=__doc__
    )
    parser.add_argument("treebanks", type=Path, help="a folder of files named like French-GSD.conllu.gz")
    parser.add_argument(
        "manuals", type=Path, help="where debian-handbook and libreoffice-help-* are unpacked"
    )
    parser.add_argument("--output", type=Path, default=MODELS)
    options = parser.parse_args()

    treebanks = {
        code: [sentence for sentence in read_treebanks(options.treebanks, code) if not sentence.held_out]
        for code in TREEBANK_NAMES
    }
    fit_head(treebanks, encoder_named(DEFAULT_ENCODER)).save(options.output / "head.npz")
    teacher = encoder_named(TEACHER)
    head = fit_head(treebanks, teacher)
    for code in SHIPPED:
        folders = [
            folder for pattern in MANUAL_FOLDERS for folder in options.manuals.glob(pattern.format(code))
        ]
        sentences = read_manuals(folders, code, TAUGHT_TOKENS)
        opinion = head.log_probabilities(teacher.embed(tokenise(sentences, code), range(len(sentences))))
        taught = teach(code, sentences, fit_perceptron(code, treebanks[code]), opinion)
        fit_perceptron(code, treebanks[code], taught).save(options.output / f"{code}.npz")
        print(f"{code}: {len(treebanks[code])} treebank sentences, {len(taught)} from manuals")


if __name__ == "__main__":
    main()
