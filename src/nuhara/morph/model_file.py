"""A model as a file: its features and lists in the description, and its arrays beside that."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from nuhara.files import replacing
from nuhara.morph.doubt.calibrator import Calibrator
from nuhara.morph.engine.compatibility import encodings, missing_parts
from nuhara.morph.engine.lexicon.lexicon import Lexeme, Lexicon, Vocabulary
from nuhara.morph.engine.lexicon.stem_patterns import Change
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.weight_shapes import untrained
from nuhara.morph.engine.scoring.weights import Weights, packed
from nuhara.morph.model import Model
from nuhara.morph.model_archive import UnsupportedModelError, pack, read_model_file, unpacking
from nuhara.resources import RESOURCES

SHIPPED_MODEL = RESOURCES / "models" / "syriac.nuhara-model"
_FORMAT_1 = RESOURCES / "models" / "format-1.json"
"""The features and encodings that every model of format 1 has, and none records. Never edit it."""

_ITEMS: dict[str, Any] = {
    "prefixes": str,
    "suffixes": tuple,
    "tags": tuple,
    "values": tuple,
    "lexemes": Lexeme._make,
    "changes": Change._make,
    "derivations": Change._make,
}
_ARRAYS = ("derivation_of", "patterns", "grammar", "entries")


def save_model(model: Model, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(model_to_bytes(model))


def load_model(path: Path | None = None) -> Model:
    """The model in a file, or else the shipped one."""
    path = path or SHIPPED_MODEL
    return model_from_bytes(read_model_file(path), str(path))


def model_to_bytes(model: Model) -> bytes:
    arrays = {name: getattr(model.lexicon, name) for name in _ARRAYS}
    arrays |= sorted(model.weights.items())
    lists = {name: getattr(model.lexicon, name) for name in _ITEMS}
    meaning = {"features": asdict(model.features), "encodings": encodings()}
    if model.calibrator:
        meaning["calibrator"] = asdict(model.calibrator)
    return pack(meaning | lists, {name: array.tobytes() for name, array in arrays.items()})


def model_from_bytes(content: bytes, source: str = "The model") -> Model:
    """`source` names it in messages."""
    with unpacking(content, source) as (description, archive):
        return unpack_model(description, archive)


def unpack_model(description: dict[str, Any], archive: zipfile.ZipFile) -> Model:
    if description["format"] == 1:
        description = description | json.loads(_FORMAT_1.read_text(encoding="utf-8"))
    features = FeatureSet.of(description["features"])
    calibrator = Calibrator.of(description["calibrator"]) if "calibrator" in description else None
    needs = missing_parts(features, dict(description["encodings"]))
    if needs := [*needs, *(calibrator.unknown_predictors if calibrator else ())]:
        raise UnsupportedModelError(needs)
    lexicon = _lexicon(archive, description)
    return Model(lexicon, _weights(archive, lexicon, features), features, calibrator).ready()


def _lexicon(archive: zipfile.ZipFile, description: dict[str, Any]) -> Lexicon:
    empty = Lexicon()
    parts: dict[str, Any] = {
        **{name: Vocabulary(map(item, description[name])) for name, item in _ITEMS.items()},
        **{name: np.frombuffer(archive.read(name), getattr(empty, name).dtype) for name in _ARRAYS},
    }
    lexicon = Lexicon(**parts)
    if not lexicon.is_valid():
        raise ValueError("a number refers to nothing")
    return lexicon


def _weights(archive: zipfile.ZipFile, lexicon: Lexicon, features: FeatureSet) -> Weights:
    """Untrained weights for the same model say what names, types and shapes to expect."""
    weights = {}
    for name, like in packed(untrained(lexicon, features, np.random.default_rng(0))).items():
        stored = np.frombuffer(archive.read(name), like.dtype)
        table_size = 1 << max(len(stored) - 1, 0).bit_length()
        shape = table_size if name.endswith(".hashed") else like.shape
        weights[name] = stored.reshape(shape)
        if stored.dtype.kind == "f" and not np.isfinite(stored).all():
            raise ValueError(name)
    return weights
