"""The recipe for the shipped vocaliser, from the New Testament and the other pointed texts."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from nuhara.corpus.examples import examples_of
from nuhara.corpus.formats.text_fabric.etcbc.words import read_books
from nuhara.learning.shipped.pointed_testament import read_testament
from nuhara.learning.shipped.recipe import ETCBC, unanalysed_texts
from nuhara.learning.shipped.self_training import Text
from nuhara.morph.analyzer import Analyzer, Ranking
from nuhara.morph.examples import Sentence
from nuhara.morph.mark_levels import Marking
from nuhara.morph.text_context import TextContext
from nuhara.morph.tradition import Tradition
from nuhara.morph.vowels import Vocaliser
from nuhara.morph.vowels.training import PointedText, train_vocaliser
from nuhara.progress import Progress, silent

_POINTED = 1.0
"""Vowels to a word."""
_SURE = 0.5
_LONG_A = {Tradition.WESTERN: "\u0733", Tradition.EASTERN: "\u0735"}


def build_vocaliser(
    corpora: Path, model: Analyzer, *, seed: int = 0, progress: Progress = silent
) -> Vocaliser:
    progress("Reading the pointed texts", 0.0)
    testament = pointed_verses(examples_of(read_testament(corpora)))
    others = pointed_texts(model, unanalysed_texts(corpora, read_books(corpora / ETCBC)))
    return train_vocaliser([testament, *others], seed=seed, progress=progress)


def pointed_verses(verses: Iterable[Sentence]) -> PointedText:
    sentences = [
        (
            [word.form for word in verse],
            [word.analyses[0][0] if word.analyses else None for word in verse],
        )
        for verse in verses
    ]
    return PointedText(Tradition.WESTERN, sentences)


def pointed_texts(model: Analyzer, texts: Iterable[Text]) -> Iterator[PointedText]:
    """Those of the texts that have vowels, with the analyses of which the model is fairly sure."""
    for text in texts:
        if tradition := tradition_of(text):
            analyses = [
                [each[0].analysis if each and each[0].probability > _SURE else None for each in row]
                for row in analysed(model, text)
            ]
            yield PointedText(tradition, list(zip(text, analyses, strict=True)))


def analysed(model: Analyzer, text: Text) -> list[list[Ranking]]:
    words = [word for sentence in text for word in sentence]
    return model.analyse(TextContext.of(words).queries(text))


def tradition_of(text: Text) -> Tradition | None:
    """None if it has few vowels."""
    words = [word for sentence in text for word in sentence]
    if Marking.of(words).vowels < _POINTED:
        return None
    running = "".join(words)
    return max(Tradition, key=lambda each: running.count(_LONG_A[each]))
