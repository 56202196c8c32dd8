"""Accuracy outside the Bible, on ESNJ, a verse homily in the ETCBC's corpus.

The shipped model is never trained on it, but its recipe was chosen by these figures. The text has
consonants only.
"""

import argparse
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.common import corpus, print_table
from nuhara.corpus.examples import read_examples
from nuhara.corpus.formats.text_fabric.etcbc.lexemes import KnownWords
from nuhara.corpus.formats.text_fabric.etcbc.tags import is_finite
from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, read_books
from nuhara.learning.shipped.development_text import DevelopmentText, has_verb_tags
from nuhara.learning.shipped.recipe import DEVELOPMENT_BOOK, ETCBC, RESERVED_BOOKS
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.doubt.predictors import VERB_TAGS
from nuhara.morph.model_file import load_model
from nuhara.morph.text_context import text_queries


class Judge(DevelopmentText):
    def __init__(self) -> None:
        known = KnownWords.of(read_examples([corpus("peshitta-nt.tsv")]))
        super().__init__(DEVELOPMENT_BOOK, read_books(corpus(ETCBC), RESERVED_BOOKS), known)

    def answers(self, model: Analyzer) -> list[tuple[EtcbcWord, Analysis]]:
        queries = text_queries([[word.form for word in verse] for verse in self.verses])
        return [
            (word, ranking[0].analysis)
            for verse, rankings in zip(self.verses, model.analyse(queries), strict=True)
            for word, ranking in zip(verse, rankings, strict=True)
            if word.main and word.main.sp in ("subs", "adjv", "verb")
        ]

    def figures(self, model: Analyzer) -> list[tuple[str, int, float]]:
        answers = self.answers(model)
        finite = [pair for pair in answers if is_finite(pair[0].main)]
        checks = (
            ("Prefix and headword, by the mapping of lexemes", answers, self.is_exact),
            ("Prefix and headword, or its strong consonants", answers, self.is_alike),
            ("Finite verbs: conjugation, aspect, person, number", finite, has_verb_tags),
            ("The same but conjugation", finite, partial(has_verb_tags, names=VERB_TAGS[1:])),
        )
        return [
            (name, len(pairs), 100 * fmean(check(*pair) for pair in pairs))
            for name, pairs, check in checks
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="(default: the shipped one)")
    model = load_model(parser.parse_args().model)
    print_table(("On ESNJ", "Words", "Right, %"), Judge().figures(model))


if __name__ == "__main__":
    main()
