"""Judging readings by the ETCBC's analyses of a text outside the Bible, and calibrating on them."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from nuhara.corpus.formats.text_fabric.etcbc.lexemes import (
    KnownWords,
    lexemes_of,
    spellings_by_rule,
)
from nuhara.corpus.formats.text_fabric.etcbc.tags import allowed_values, is_content_word, is_finite
from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, Verse
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query
from nuhara.morph.doubt.calibrator import fit_core
from nuhara.morph.doubt.predictors import VERB_TAGS
from nuhara.morph.model import Model
from nuhara.morph.text_context import text_queries


class DevelopmentText:
    def __init__(self, name: str, books: Mapping[str, Sequence[Verse]], known: KnownWords) -> None:
        self.verses, self.known = books.get(name, ()), known
        words = [word for verses in books.values() for verse in verses for word in verse]
        self._entries = lexemes_of(words, known)

    def is_exact(self, word: EtcbcWord, answer: Analysis) -> bool:
        """The prefix is right, and the headword is one that the ETCBC's lexeme maps to."""
        entry = self._entries.get(word)
        headwords = entry.headwords if entry else spellings_by_rule(word.main) if word.main else ()
        return answer["prefix"] == word.prefix and answer["headword"] in headwords

    def is_alike(self, word: EtcbcWord, answer: Analysis) -> bool:
        is_same = word.main and skeleton(answer["headword"]) == skeleton(word.main.lexeme)
        return self.is_exact(word, answer) or (answer["prefix"] == word.prefix and bool(is_same))

    def has_core(self, word: EtcbcWord, answer: Analysis) -> bool:
        """The schemes give function words different headwords, so only their prefix is judged."""
        if word.main is None or not is_content_word(word.main):
            return answer["prefix"] == word.prefix
        is_inflected = not is_finite(word.main) or has_verb_tags(word, answer)
        return is_inflected and self.is_alike(word, answer)

    def calibrate(self, model: Model, verses: Sequence[Verse]) -> Model:
        """The model must not have been trained on those verses."""
        if not verses:
            return model
        readings, predictors = model.predictors(queries_of(verses))
        words = (word for verse in verses for word in verse)
        is_right = [self.has_core(w, r.analysis) for w, r in zip(words, readings, strict=True)]
        return model.with_calibrator(fit_core(predictors, np.array(is_right, bool)))


def queries_of(verses: Sequence[Verse]) -> list[Query]:
    return text_queries([[word.form for word in verse] for verse in verses])


def skeleton(headword: str) -> str:
    """Without what the two schemes spell differently: endings, vowel letters, a doubled radical."""
    letters = re.sub("(?<=.)[ܐܘܝ]", "", re.sub("(?<=..)ܬܐ$", "", headword))
    return re.sub(r"(.)\1$", r"\1", letters)


def has_verb_tags(word: EtcbcWord, answer: Analysis, names: Sequence[str] = VERB_TAGS) -> bool:
    allowed = allowed_values(word)
    return all(answer[name] in allowed[name] for name in names if name in allowed)
