"""The recipe for the model that ships with Nuhara, from the MIT and CC BY corpora.

A model of the New Testament completes the ETCBC's labels. A model of both reads the unanalysed
texts. The shipped model learns from all three.
"""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from nuhara.corpus.examples import examples_of
from nuhara.corpus.formats import read_documents
from nuhara.corpus.formats.text_fabric.etcbc.lexemes import KnownWords
from nuhara.corpus.formats.text_fabric.etcbc.words import Verse, read_books
from nuhara.errors import NuharaError
from nuhara.learning.shipped.development_text import DevelopmentText
from nuhara.learning.shipped.etcbc_labels import EtcbcOptions, complete
from nuhara.learning.shipped.headwords import settle_headwords
from nuhara.learning.shipped.later_words import later_words
from nuhara.learning.shipped.loanwords import loanwords
from nuhara.learning.shipped.pointed_testament import TESTAMENT_FILES, read_testament
from nuhara.learning.shipped.self_training import PseudoLabels, Text, read_text
from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.scoring.feature_set import Leaning
from nuhara.morph.examples import Sentence
from nuhara.morph.model import Model
from nuhara.morph.script import consonants
from nuhara.morph.training import train
from nuhara.progress import Progress, part_of, silent

ETCBC = "etcbc-syriac/tf/0.9"
DEVELOPMENT_BOOK = "ESNJ"
"""Left out of training, so that the model can be calibrated and measured outside the Bible."""
RESERVED_BOOKS = ("BLC", "Eprx", "PsE", "PsM")
_RESERVED_FILES = ("186.xml", "536.xml")
"""No model may train on these works, from any copy. They are kept for evaluation."""

SOURCES = {
    "syrnt": "Get it with `nuhara download syrnt`",
    "tei": "Get it with `nuhara download tei`",
    ETCBC: "Copy the repository ETCBC/syriac from GitHub to etcbc-syriac",
}
_LEFT_OUT = (DEVELOPMENT_BOOK, *RESERVED_BOOKS)
_ETCBC_WEIGHT = 0.5
_EFFORT, _LAST_EFFORT = 0.5, 0.34
"""More passes fit the training texts better, and other texts no better."""
_LEANINGS = (
    Leaning("conjugation", "peal", 0.4),
    Leaning("conjugation", "pael", -0.3),
    Leaning("conjugation", "aphel", -0.3),
    Leaning("conjugation", "ethpael", -0.6),
    Leaning("aspect", "perfect", 0.3),
    Leaning("aspect", "imperative", -0.5),
)
"""They settle a near tie for the plainer reading, as annotators do."""
_RUN = 4
_COPIED_SHARE = 0.1


def build_shipped_model(corpora: Path, *, seed: int = 0, progress: Progress = silent) -> Model:
    for name, cure in SOURCES.items():
        if not (corpora / name).is_dir():
            raise NuharaError(f"{corpora} has no folder {name}, which the model needs. {cure}.")
    progress("Reading the corpora", 0.0)
    testament = examples_of(read_testament(corpora))
    books = read_books(corpora / ETCBC)
    usable = {name: book for name, book in books.items() if name not in RESERVED_BOOKS}
    development = DevelopmentText(DEVELOPMENT_BOOK, usable, KnownWords.of(testament))
    verses = [verse for name, book in books.items() if name not in _LEFT_OUT for verse in book]
    texts = list(unanalysed_texts(corpora, books))

    def fit(
        stage: str, sentences: Iterable[Sentence], words: Iterable[Analysis], effort: float
    ) -> Model:
        report = part_of(progress, f"Training the {stage} model", 0, 1)
        return train(sentences, words=words, seed=seed, effort=effort, progress=report)

    first = fit("first", testament, (), _EFFORT)
    mapped = EtcbcOptions([word for verse in verses for word in verse], development.known, first)
    analysed = [*testament, *complete(verses, mapped, first, _ETCBC_WEIGHT, progress)]
    chance = random.Random(seed)
    for phrase in later_words():
        # Together they would be a passage like no text's.
        analysed.insert(chance.randint(0, len(analysed)), phrase)
    analysed, words = settle_headwords(testament, analysed, loanwords())
    second = fit("second", analysed, words, _EFFORT)

    taught, more_words = _self_taught(second, texts, analysed, seed, progress)
    sentences, words = settle_headwords(testament, analysed + taught, words + more_words)
    last = fit("last", sentences, words, _LAST_EFFORT)
    last = Model(last.lexicon, last.weights, replace(last.features, leanings=_LEANINGS))
    return development.calibrate(last, development.verses)


def unanalysed_texts(corpora: Path, books: Mapping[str, Sequence[Verse]]) -> Iterator[Text]:
    """Those that may be trained on. `books` are the ETCBC's."""
    unwanted = [[[w.form for w in verse] for verse in books.get(name, ())] for name in _LEFT_OUT]
    return without_copies(tei_texts(corpora / "tei"), unwanted)


def _self_taught(
    model: Model, texts: Sequence[Text], analysed: list[Sentence], seed: int, progress: Progress
) -> tuple[list[Sentence], list[Analysis]]:
    read = []
    for number, text in enumerate(texts):
        progress("Reading the unanalysed texts", number / len(texts))
        read.append(read_text(model, text))
    pseudo_labels = PseudoLabels(read)
    sentences = pseudo_labels.sentences(seed)
    return sentences, pseudo_labels.words(besides=analysed + sentences)


def is_reserved(name: str) -> bool:
    """Whether a file of the TEI corpus is kept for evaluation."""
    return name in _RESERVED_FILES or (name.endswith("7.xml") and name not in TESTAMENT_FILES)


def tei_texts(folder: Path) -> Iterator[Text]:
    """Those outside the New Testament that a model may train on."""
    for path in sorted(folder.glob("*.xml")):
        if not is_reserved(path.name) and path.name not in TESTAMENT_FILES:
            yield from texts_in(path)


def texts_in(path: Path) -> Iterator[Text]:
    for document in read_documents(path):
        yield [[word.form for word in sentence.words] for sentence in document.sentences]


def without_copies(texts: Iterable[Text], works: Sequence[Text]) -> Iterator[Text]:
    """Leave out any text that is much of one of the works, or that is mostly taken from one."""
    runs_of_works = [runs for runs in map(_runs, works) if runs]
    for text in texts:
        runs = _runs(text)
        if not any(len(runs & w) > _COPIED_SHARE * min(len(runs), len(w)) for w in runs_of_works):
            yield text


def _runs(text: Text) -> set[tuple[str, ...]]:
    words = [consonants(word) for sentence in text for word in sentence]
    return {tuple(words[start : start + _RUN]) for start in range(len(words) - _RUN + 1)}
