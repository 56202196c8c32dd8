"""The recipe for the model that ships with Nuhara, from the MIT and CC BY corpora.

A model of the New Testament completes the ETCBC's labels. A model of both reads the unanalysed
texts. The shipped model learns from all three.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from nuhara.corpus.examples import examples_of
from nuhara.corpus.formats import read_documents
from nuhara.corpus.formats.text_fabric.etcbc.lexemes import KnownWords
from nuhara.corpus.formats.text_fabric.etcbc.words import Verse, read_books
from nuhara.errors import NuharaError
from nuhara.learning.shipped.development_text import DevelopmentText
from nuhara.learning.shipped.etcbc_labels import EtcbcOptions, complete
from nuhara.learning.shipped.later_words import later_words
from nuhara.learning.shipped.pointed_testament import TESTAMENT_FILES, read_testament
from nuhara.learning.shipped.self_training import PseudoLabels, Text, read_text
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Sentence
from nuhara.morph.model import Model
from nuhara.morph.script import consonants
from nuhara.morph.training import train
from nuhara.progress import Progress, part_of, silent

ETCBC = "etcbc-syriac/tf/0.9"
DEVELOPMENT_BOOK = "ESNJ"
"""Left out of training, so that the model can be calibrated and measured outside the Bible."""
RESERVED_BOOKS = ("BLC", "Eprx", "PsE", "PsM")
RESERVED_FILES = ("186.xml", "536.xml")
"""No model may train on these works, from any copy. They are kept for evaluation."""

SOURCES = {
    "syrnt": "Get it with `nuhara download syrnt`",
    "tei": "Get it with `nuhara download tei`",
    ETCBC: "Copy the repository ETCBC/syriac from GitHub to etcbc-syriac",
}
_LEFT_OUT = (DEVELOPMENT_BOOK, *RESERVED_BOOKS)
_ETCBC_WEIGHT = 0.5
_SELF_TAUGHT_WORDS = 400_000
_EFFORT = 0.5
_RUN = 4
_COPIED_SHARE = 0.1


def build_shipped_model(corpora: Path, *, seed: int = 0, progress: Progress = silent) -> Model:
    for name, cure in SOURCES.items():
        if not (corpora / name).is_dir():
            raise NuharaError(f"{corpora} has no folder {name}, which the model needs. {cure}.")
    progress("Reading the corpora", 0.0)
    testament = examples_of(read_testament(corpora))
    books = read_books(corpora / ETCBC)
    development = DevelopmentText(DEVELOPMENT_BOOK, books, KnownWords.of(testament))
    verses = [verse for name, book in books.items() if name not in _LEFT_OUT for verse in book]
    texts = list(unanalysed_texts(corpora, books))

    def fit(stage: str, sentences: Iterable[Sentence], words: Iterable[Analysis] = ()) -> Model:
        report = part_of(progress, f"Training the {stage} model", 0, 1)
        return train(sentences, words=words, seed=seed, effort=_EFFORT, progress=report)

    first = fit("first", testament)
    mapped = EtcbcOptions([word for verse in verses for word in verse], development.known, first)
    analysed = [*testament, *complete(verses, mapped, first, _ETCBC_WEIGHT, progress)]
    analysed += later_words()
    second = fit("second", analysed)

    read = []
    for number, text in enumerate(texts):
        progress("Reading the unanalysed texts", number / len(texts))
        read.append(read_text(second, text))
    pseudo_labels = PseudoLabels(read)
    sentences = analysed + pseudo_labels.sentences(_SELF_TAUGHT_WORDS, seed)
    last = fit("last", sentences, pseudo_labels.words(besides=sentences))
    return development.calibrate(last, development.verses)


def unanalysed_texts(corpora: Path, books: Mapping[str, Sequence[Verse]]) -> Iterator[Text]:
    """Those that may be trained on. `books` are the ETCBC's."""
    unwanted = [[[w.form for w in verse] for verse in books.get(name, ())] for name in _LEFT_OUT]
    unanalysed = tei_texts(corpora / "tei", without=RESERVED_FILES + TESTAMENT_FILES)
    return without_copies(unanalysed, unwanted)


def tei_texts(folder: Path, without: Collection[str]) -> Iterator[Text]:
    for path in sorted(folder.glob("*.xml")):
        if path.name not in without:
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
