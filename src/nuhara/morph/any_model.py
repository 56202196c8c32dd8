"""Training, saving and loading a model for any scheme: the Syriac analyzer, or a tagger."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from nuhara.errors import NuharaError
from nuhara.morph import model_file
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.dictionary_words import DictionaryWords
from nuhara.morph.examples import Sentence
from nuhara.morph.model import Model
from nuhara.morph.model_archive import read_model_file, unpacking
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import is_syriac, syriac_scheme
from nuhara.morph.tagger.model_file import tagger_to_bytes, unpack_tagger
from nuhara.morph.tagger.tagger import Tagger
from nuhara.progress import Progress, silent

AnyModel: TypeAlias = Model | Tagger


def train_for(
    scheme: Scheme,
    sentences: Sequence[Sentence],
    *,
    seed: int = 0,
    base: AnyModel | None = None,
    effort: float = 1.0,
    progress: Progress = silent,
) -> AnyModel:
    """Only the Syriac analyzer goes on from a base. A tagger always starts afresh."""
    if not is_syriac(scheme):
        from nuhara.morph.tagger.training import train_tagger

        progress("Training", 0.0)
        return train_tagger(scheme, sentences)
    from nuhara.morph.training import train

    start = base if isinstance(base, Model) else None
    return train(sentences, seed=seed, base=start, effort=effort, progress=progress)


def starting_model(scheme: Scheme) -> AnyModel:
    """What a project has before any training: the shipped model, or one that knows nothing."""
    return model_file.load_model() if is_syriac(scheme) else Tagger.untrained(scheme)


def with_lexemes(analyzer: Analyzer, words: DictionaryWords) -> Analyzer:
    """Only the Syriac analyzer can use a dictionary's words."""
    return analyzer.with_lexemes(*words) if isinstance(analyzer, Model) else analyzer


def scheme_of(model: AnyModel) -> Scheme:
    return model.scheme if isinstance(model, Tagger) else syriac_scheme()


def to_bytes(model: AnyModel) -> bytes:
    if isinstance(model, Tagger):
        return tagger_to_bytes(model)
    return model_file.model_to_bytes(model)


def from_bytes(content: bytes, source: str = "The model") -> AnyModel:
    with unpacking(content, source) as (description, archive):
        if "scheme" in description:
            return unpack_tagger(description, archive)
        return model_file.unpack_model(description, archive)


def open_model(path: Path | None = None, scheme: Scheme | None = None) -> AnyModel:
    """The model in a file, or else the shipped one. Given a scheme, it must be for that."""
    path = path or model_file.SHIPPED_MODEL
    model = from_bytes(read_model_file(path), str(path))
    if scheme and (own := scheme_of(model)).columns != scheme.columns:
        raise NuharaError(
            f"{path} is a model for {own.title}, not for {scheme.title}. Choose another model."
        )
    return model
