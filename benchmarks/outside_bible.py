"""Accuracy outside the Bible, on ESNJ, a verse homily in the ETCBC's corpus.

The shipped model is never trained on it, but its recipe was chosen by these figures. The text has
consonants only.
"""

import argparse
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.common import corpus, print_table
from nuhara.corpus.examples import read_examples
from nuhara.corpus.formats.etcbc.lexemes import KnownWords, lexemes_of, spellings_by_rule
from nuhara.corpus.formats.etcbc.tags import allowed_values, is_finite
from nuhara.corpus.formats.etcbc.words import EtcbcWord, Verse, read_books
from nuhara.learning.shipped.recipe import DEVELOPMENT_BOOK, ETCBC, RESERVED_BOOKS
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.model_file import load_model
from nuhara.morph.text_context import text_queries

_VERB_TAGS = ("conjugation", "aspect", "person", "number")


def skeleton(headword: str) -> str:
    """Without what the two schemes spell differently: endings, vowel letters, a doubled radical."""
    letters = re.sub("(?<=.)[ܐܘܝ]", "", re.sub("(?<=..)ܬܐ$", "", headword))
    return re.sub(r"(.)\1$", r"\1", letters)


class Judge:
    def __init__(self) -> None:
        books = read_books(corpus(ETCBC), RESERVED_BOOKS)
        self.verses: Sequence[Verse] = books[DEVELOPMENT_BOOK]
        self.known = KnownWords.of(read_examples([corpus("peshitta-nt.tsv")]))
        words = [word for verses in books.values() for verse in verses for word in verse]
        self._entries = lexemes_of(words, self.known)

    def answers(self, model: Analyzer) -> list[tuple[EtcbcWord, Analysis]]:
        queries = text_queries([[word.form for word in verse] for verse in self.verses])
        return [
            (word, ranking[0].analysis)
            for verse, rankings in zip(self.verses, model.analyse(queries), strict=True)
            for word, ranking in zip(verse, rankings, strict=True)
            if word.main and word.main.sp in ("subs", "adjv", "verb")
        ]

    def is_exact(self, word: EtcbcWord, answer: Analysis) -> bool:
        """The headword is one that the ETCBC's lexeme maps to."""
        entry = self._entries.get(word)
        headwords = entry.headwords if entry else spellings_by_rule(word.main)
        return answer["prefix"] == word.prefix and answer["headword"] in headwords

    def is_alike(self, word: EtcbcWord, answer: Analysis) -> bool:
        is_same = skeleton(answer["headword"]) == skeleton(word.main.lexeme)
        return self.is_exact(word, answer) or (answer["prefix"] == word.prefix and is_same)

    def figures(self, model: Analyzer) -> list[tuple[str, int, float]]:
        answers = self.answers(model)
        finite = [pair for pair in answers if is_finite(pair[0].main)]
        checks = (
            ("Prefix and headword, by the mapping of lexemes", answers, self.is_exact),
            ("Prefix and headword, or its strong consonants", answers, self.is_alike),
            ("Finite verbs: conjugation, aspect, person, number", finite, has_verb_tags),
            ("The same but conjugation", finite, partial(has_verb_tags, names=_VERB_TAGS[1:])),
        )
        return [
            (name, len(pairs), 100 * fmean(check(*pair) for pair in pairs))
            for name, pairs, check in checks
        ]


def has_verb_tags(word: EtcbcWord, answer: Analysis, names: Sequence[str] = _VERB_TAGS) -> bool:
    allowed = allowed_values(word)
    return all(answer[name] in allowed[name] for name in names if name in allowed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="(default: the shipped one)")
    model = load_model(parser.parse_args().model)
    print_table(("On ESNJ", "Words", "Right, %"), Judge().figures(model))


if __name__ == "__main__":
    main()
