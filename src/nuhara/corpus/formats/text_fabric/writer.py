"""Writing a Text-Fabric dataset: words are the slots, inside sentences and texts."""

import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from itertools import chain, repeat
from pathlib import Path

from nuhara.corpus.document import Document, Metadata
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
from nuhara.corpus.formats.text_fabric.files import Dataset, FeatureFile
from nuhara.corpus.formats.text_fabric.reader import VERSION_KEY
from nuhara.errors import NuharaError
from nuhara.files import explained

_CONFIGURATION = {
    "fmt:text-orig-full": "{word}{after}",
    "sectionTypes": "text,sentence",
    "sectionFeatures": "title,sentence",
    VERSION_KEY: FORMAT_VERSION,
}
_METADATA = {"valueType": "str", "writtenBy": "Nuhara"}


class _Features(dict[str, FeatureFile]):
    """A feature's file is begun at its first value, and written as the words go by."""

    def __init__(self, folder: Path, files: ExitStack) -> None:
        self._folder, self._files = folder, files

    def __missing__(self, name: str) -> FeatureFile:
        return self.begin(name, "node", _METADATA)

    def begin(self, name: str, kind: str, metadata: Mapping[str, str]) -> FeatureFile:
        file = (self._folder / f"{name}.tf").open("w", encoding="utf-8", newline="")
        self[name] = FeatureFile(self._files.enter_context(file), kind, metadata)
        return self[name]


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    path = path.resolve()
    draft, old = (path.with_name(f".{secrets.token_hex(4)}-{path.name}") for _ in range(2))
    with explained(path):
        _check_replaceable(path)
        draft.mkdir()
        try:
            with ExitStack() as files:
                _write_features(documents, _Features(draft, files))
            if path.exists():
                path.rename(old)
            draft.rename(path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)
            shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def _check_replaceable(path: Path) -> None:
    """Only an empty folder or an earlier export, with nothing added to it, is replaced."""
    if not path.exists():
        return
    if path.is_dir() and path != Path.cwd():
        dataset = Dataset(path)
        # Text-Fabric keeps its cache in .tf, which it can make again.
        entries = [each for each in path.iterdir() if each.name != ".tf"]
        if all(
            each.suffix == ".tf" and dataset.metadata(each.stem).get("writtenBy") == "Nuhara"
            for each in entries
        ):
            return
    raise NuharaError(
        f"{path} is in use for something else, so nothing was written. Name a new folder."
    )


def _write_features(documents: Iterable[Document], features: _Features) -> None:
    texts: list[tuple[str, str, str, Metadata]] = []
    sentences: list[tuple[str, str]] = []
    slot = 0
    for document in documents:
        text_start = slot + 1
        for sentence in document.sentences:
            start = slot + 1
            for word in sentence.words:
                slot += 1
                features["word"].add(slot, word.form)
                features["after"].add(slot, word.after)
                pairs = [("ref", word.ref), ("note", NOTE_SEPARATOR.join(word.notes))]
                pairs.append(("flags", " ".join(word.flags)))
                pairs += [("gloss", word.gloss), ("translation", word.translation)]
                pairs.append((APPARATUS, NOTE_SEPARATOR.join(word.apparatus)))
                if label := best_label(word):
                    pairs += [*label.analysis.pairs, *zip(ABOUT, about(label), strict=True)]
                for name, value in pairs:
                    if value:
                        features[name].add(slot, value)
            if slot >= start:
                sentences.append((f"{start}-{slot}", sentence.label))
        if slot >= text_start:
            texts.append(
                (f"{text_start}-{slot}", document.title, document.before, document.metadata)
            )
    for node, (_, title, before, metadata) in enumerate(texts, slot + 1):
        for name, value in zip(METADATA, metadata, strict=True):
            if value:
                features[name].add(node, value)
        features["title"].add(node, title)
        features["before"].add(node, escape(before))
    for node, (_, name) in enumerate(sentences, slot + len(texts) + 1):
        features["sentence"].add(node, name)

    kinds = chain(
        repeat("word", slot), repeat("text", len(texts)), repeat("sentence", len(sentences))
    )
    for node, kind in enumerate(kinds, 1):
        features["otype"].add(node, kind)
    edges = features.begin("oslots", "edge", _METADATA)
    for node, slots in enumerate([t[0] for t in texts] + [s[0] for s in sentences], slot + 1):
        edges.add(node, slots)
    features.begin("otext", "config", _CONFIGURATION | {"writtenBy": "Nuhara"})
