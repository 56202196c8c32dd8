"""A tagger as a model file, which carries its scheme."""

from typing import Any
from zipfile import ZipFile

import numpy as np

from nuhara.morph.analysis import Analysis
from nuhara.morph.model_archive import UnsupportedModelError, pack
from nuhara.morph.scheme_file import parse_scheme
from nuhara.morph.tagger.features import unknown_templates
from nuhara.morph.tagger.states import State
from nuhara.morph.tagger.tagger import Tagger

_NUMBERS = np.dtype("<f4")


def tagger_to_bytes(tagger: Tagger) -> bytes:
    description = {
        "scheme": tagger.scheme.source,
        "states": [[state.tags.as_dict(), state.inside] for state in tagger.states],
        "features": list(tagger.features),
        "typed": {word: [a.as_dict() for a in each] for word, each in tagger.typed.items()},
    }
    return pack(description, {"weights": tagger.weights.astype(_NUMBERS).tobytes()})


def unpack_tagger(description: dict[str, Any], archive: ZipFile) -> Tagger:
    states = [State(Analysis.of(dict(tags)), inside) for tags, inside in description["states"]]
    features = {str(feature): row for row, feature in enumerate(description["features"])}
    weights = np.frombuffer(archive.read("weights"), _NUMBERS)
    typed = dict(description["typed"])
    scheme = parse_scheme(str(description["scheme"]), "The model's scheme")
    if unknown := unknown_templates(features, whole=scheme.target == "sentence"):
        raise UnsupportedModelError([f"the template “{name}”" for name in unknown])
    return Tagger(
        scheme,
        states,
        features,
        weights.reshape(len(features) + 1, len(states)),
        {word: [Analysis.of(dict(a)) for a in each] for word, each in typed.items()},
    )
