"""Whether the analyzer's doubt is honest outside the Bible, on ESNJ.

The shipped calibrator was fitted on that text, so here each half is judged by a calibrator that
was fitted on the other half alone.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.common import corpus, print_table
from benchmarks.outside_bible import Judge
from nuhara.corpus.formats import read_documents
from nuhara.corpus.formats.text_fabric.etcbc.tags import allowed_values, is_content_word, is_finite
from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, Verse
from nuhara.learning.shipped.development_text import queries_of
from nuhara.morph.analyzer import DOUBT_BELOW, Doubt, Reading
from nuhara.morph.model import Model
from nuhara.morph.model_file import load_model
from nuhara.morph.text_context import text_queries

Answers = list[tuple[EtcbcWord, Reading]]

_OTHER_TAGS = ("number", "gender", "state", "suffix_person", "suffix_gender", "suffix_number")
_TEXTS = {"332.xml": "The Acts of Thomas, with dots", "259.xml": "A hymn, with vowels"}


def is_amber(reading: Reading) -> bool:
    return reading.guessed or reading.probability < DOUBT_BELOW


def answers(model: Model, verses: Sequence[Verse]) -> Answers:
    rankings = (ranking for verse in model.analyse(queries_of(verses)) for ranking in verse)
    words = (word for verse in verses for word in verse)
    return [(word, ranking[0]) for word, ranking in zip(words, rankings, strict=True)]


def cross_validated(judge: Judge, model: Model) -> Answers:
    first, second = judge.verses[: len(judge.verses) // 2], judge.verses[len(judge.verses) // 2 :]
    return answers(judge.calibrate(model, second), first) + answers(
        judge.calibrate(model, first), second
    )


def figures(judge: Judge, found: Answers) -> tuple[float, float, float, float]:
    """Per cent amber; and of the rest, wrong content words, finite verbs, and other tags."""
    sure = [(w, r.analysis) for w, r in found if w.main and not is_amber(r)]
    content = [(word, answer) for word, answer in sure if word.main and is_content_word(word.main)]
    finite = [(word, answer) for word, answer in content if word.main and is_finite(word.main)]
    differs = (
        any(
            answer[name] not in ("", *values)
            for name, values in allowed_values(word).items()
            if name in _OTHER_TAGS
        )
        or not judge.has_core(word, answer)
        for word, answer in content
    )
    return (
        100 * fmean(is_amber(reading) for _, reading in found),
        100 * fmean(not judge.has_core(*pair) for pair in content),
        100 * fmean(not judge.has_core(*pair) for pair in finite),
        100 * fmean(differs),
    )


def amber_shares(model: Model, file: str) -> tuple[float, float, float]:
    """Per cent amber without the calibrator and with it, and doubted for their marks."""
    documents = read_documents(corpus("tei") / file)
    queries = text_queries([[w.form for w in s.words] for d in documents for s in d.sentences])
    before, after = (
        [ranking[0] for sentence in each.analyse(queries) for ranking in sentence]
        for each in (model.with_calibrator(None), model)
    )
    marked = fmean(reading.doubt in (Doubt.VOWELS, Doubt.DOTS) for reading in after)
    return 100 * fmean(map(is_amber, before)), 100 * fmean(map(is_amber, after)), 100 * marked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="(default: the shipped one)")
    model, judge = load_model(parser.parse_args().model), Judge()
    rows = [
        ("Uncalibrated", *figures(judge, answers(model.with_calibrator(None), judge.verses))),
        ("Calibrated on the other half", *figures(judge, cross_validated(judge, model))),
    ]
    headings = ("Amber, %", "Others wrong, %", "Of finite verbs, %", "Counting every tag, %")
    print_table(("On ESNJ", *headings), rows)
    print_table(
        ("Without answers", "Amber uncalibrated, %", "Calibrated, %", "For their marks, %"),
        [(title, *amber_shares(model, file)) for file, title in _TEXTS.items()],
    )


if __name__ == "__main__":
    main()
