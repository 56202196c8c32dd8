"""A vocaliser as a file, in the container of all models."""

from functools import cache
from pathlib import Path

import numpy as np

from nuhara.morph.model_archive import pack, read_model_file, unpacking
from nuhara.morph.vowels.attested import Attested
from nuhara.morph.vowels.features import KINDS_OF_STEP
from nuhara.morph.vowels.signs import Vowel
from nuhara.morph.vowels.vocaliser import Vocaliser
from nuhara.morph.vowels.weights import COLUMNS, Weights
from nuhara.resources import RESOURCES

SHIPPED_VOWELS = RESOURCES / "models" / "syriac.nuhara-vowels"


@cache
def load_vocaliser(path: Path = SHIPPED_VOWELS) -> Vocaliser:
    with unpacking(read_model_file(path), str(path)) as (description, archive):
        table = np.frombuffer(archive.read("table"), np.int8).reshape(-1, COLUMNS)
        steps = np.frombuffer(archive.read("steps"), "<f4")
        steps = steps.reshape(KINDS_OF_STEP, len(Vowel), len(Vowel))
        attested = Attested(
            np.frombuffer(archive.read("keys"), "<u4"),
            np.frombuffer(archive.read("counts"), np.uint8),
        )
        return Vocaliser(Weights(tuple(description["templates"]), table, steps), attested)


def vocaliser_to_bytes(vocaliser: Vocaliser) -> bytes:
    weights, attested = vocaliser.weights, vocaliser.attested
    arrays = {
        "table": weights.table.tobytes(),
        "steps": weights.steps.astype("<f4").tobytes(),
        "keys": attested.keys.astype("<u4").tobytes(),
        "counts": attested.counts.tobytes(),
    }
    return pack({"templates": weights.templates}, arrays)
