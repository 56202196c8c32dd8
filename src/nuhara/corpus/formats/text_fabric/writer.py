"""Writing a Text-Fabric dataset: words are the slots, inside sentences and texts."""

import re
import secrets
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.document import Document
from nuhara.corpus.formats.errors import FORMAT_VERSION
from nuhara.corpus.formats.escapes import escape
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.labels import (
    ABOUT,
    APPARATUS,
    METADATA,
    NOTE_SEPARATOR,
    about,
    best_label,
)
from nuhara.corpus.formats.rendering import rendered
from nuhara.corpus.formats.text_fabric.files import Dataset, FeatureFile, Values
from nuhara.corpus.formats.text_fabric.reader import VERSION_KEY
from nuhara.errors import NuharaError
from nuhara.files import despite_readers, explained, name_draft

_CONFIGURATION = {
    "fmt:text-orig-full": "{word}{after}",
    "sectionTypes": "text,sentence",
    "sectionFeatures": "title,sentence",
    VERSION_KEY: FORMAT_VERSION,
}
_METADATA = {"valueType": "str", "writtenBy": "Nuhara"}
_MADE_BY_PROGRAMS = re.compile(r"\.tf|\.DS_Store|\._.+|desktop\.ini|Thumbs\.db")
"""Text-Fabric's cache, and what Finder and Explorer leave in a folder."""


class _Part(NamedTuple):
    sentences: list[tuple[str, int]]
    """Each one's label, and its number of words."""
    features: dict[str, Values]
    """Of its words, counted from 1."""


class _Features(dict[str, FeatureFile]):
    """A feature's file is begun at its first value, and written as the words go by."""

    def __init__(self, folder: Path, files: ExitStack) -> None:
        self._folder, self._files = folder, files

    def __missing__(self, name: str) -> FeatureFile:
        return self.begin(name, "node", _METADATA)

    def begin(self, name: str, kind: str, metadata: Mapping[str, str]) -> FeatureFile:
        file = (self._folder / f"{name}.tf").open("wb")
        self[name] = FeatureFile(self._files.enter_context(file), kind, metadata)
        return self[name]


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    path = path.resolve()
    # The old folder is no draft, which would be removed after a killed job.
    draft, old = name_draft(path), path.with_name(f".{secrets.token_hex(4)}-{path.name}")
    with explained(path):
        _check_replaceable(path)
        draft.mkdir()
        try:
            with ExitStack() as files:
                _write_features(rendered(documents, _render), _Features(draft, files))
            if path.exists():
                despite_readers(lambda: path.rename(old))
            despite_readers(lambda: draft.rename(path))
        finally:
            if old.exists() and not path.exists():
                old.rename(path)
            shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def renderer(options: ExportOptions) -> Callable[[Document], _Part]:
    return _render


def _check_replaceable(path: Path) -> None:
    """Only an empty folder or an earlier export, with nothing added to it, is replaced."""
    if not path.exists():
        return
    if path.is_dir() and path != Path.cwd():
        dataset = Dataset(path)
        entries = [each for each in path.iterdir() if not _MADE_BY_PROGRAMS.fullmatch(each.name)]
        if all(
            each.suffix == ".tf" and dataset.metadata(each.stem).get("writtenBy") == "Nuhara"
            for each in entries
        ):
            return
    raise NuharaError(
        f"{path} is in use for something else, so nothing was written. Name a new folder."
    )


def _render(document: Document) -> _Part:
    found: defaultdict[str, dict[int, str]] = defaultdict(dict)
    words = list(document.words())
    for slot, word in enumerate(words, 1):
        if word.notes or word.flags or word.translation or word.apparatus:
            for name, value in (
                ("note", NOTE_SEPARATOR.join(word.notes)),
                ("flags", " ".join(word.flags)),
                ("translation", word.translation),
                (APPARATUS, NOTE_SEPARATOR.join(word.apparatus)),
            ):
                if value:
                    found[name][slot] = value
        if word.ref:
            found["ref"][slot] = word.ref
        if word.gloss:
            found["gloss"][slot] = word.gloss
        if label := best_label(word):
            for name, value in label.analysis.pairs + _about(about(label)):
                found[name][slot] = value
    found["word"] = dict(enumerate([word.form for word in words], 1))
    found["after"] = dict(enumerate([word.after for word in words], 1))
    sentences = [(each.label, len(each.words)) for each in document.sentences if each.words]
    return _Part(sentences, {name: Values.of(values) for name, values in found.items() if values})


@lru_cache(maxsize=1 << 14)
def _about(values: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((name, value) for name, value in zip(ABOUT, values, strict=True) if value)


def _write_features(parts: Iterable[tuple[Document, _Part]], features: _Features) -> None:
    texts: defaultdict[str, list[str]] = defaultdict(list)
    sentences: defaultdict[str, list[str]] = defaultdict(list)
    slots = 0
    for document, part in parts:
        for name, values in part.features.items():
            features[name].add(values, slots)
        start = slots + 1
        for label, size in part.sentences:
            sentences["sentence"].append(label)
            sentences["oslots"].append(f"{slots + 1}-{slots + size}")
            slots += size
        if part.sentences:
            own = {"title": document.title, "before": escape(document.before)}
            own |= zip(METADATA, document.metadata, strict=True)
            for name, value in (*own.items(), ("oslots", f"{start}-{slots}")):
                texts[name].append(value)

    features.begin("oslots", "edge", _METADATA)
    nodes = 0
    for kind, count, columns in (
        ("word", slots, {}),
        ("text", len(texts["oslots"]), texts),
        ("sentence", len(sentences["oslots"]), sentences),
    ):
        if count:
            features["otype"].add(Values(1, count, [], f"{kind}\n".encode() * count), nodes)
        for name, column in columns.items():
            given = {at: each for at, each in enumerate(column, 1) if each or name not in METADATA}
            if given:
                features[name].add(Values.of(given), nodes)
        nodes += count
    features.begin("otext", "config", _CONFIGURATION | {"writtenBy": "Nuhara"})
