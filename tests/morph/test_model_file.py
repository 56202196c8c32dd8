import io
import json
import zipfile
from dataclasses import asdict

import pytest

from nuhara.errors import NuharaError
from nuhara.morph import model_archive
from nuhara.morph.model_file import SHIPPED_MODEL, load_model, model_to_bytes, save_model
from nuhara.morph.training import train
from tests.morph.engine.words import BOOK, KING, WROTE, rankings, sentence

DESCRIPTION = "nuhara-model.json"


@pytest.fixture(scope="module")
def model():
    return train([sentence(WROTE, KING, BOOK), sentence(KING, WROTE)] * 5)


def edited(model, name, change):
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(model_to_bytes(model))) as old,
        zipfile.ZipFile(content, "w") as new,
    ):
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return content.getvalue()


def described(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


def with_features(model, **changes):
    return edited(model, DESCRIPTION, described(features=asdict(model.features) | changes))


def test_a_saved_model_answers_exactly_as_before(model, tmp_path):
    save_model(model, tmp_path / "m")
    loaded = load_model(tmp_path / "m")
    assert loaded.name == model.name
    assert rankings(loaded, "ܘܟܬܒܬ ܠܡܠܟ̈ܐ ܙܩܦܛ") == rankings(model, "ܘܟܬܒܬ ܠܡܠܟ̈ܐ ܙܩܦܛ")


def test_the_shipped_model_is_small():
    assert SHIPPED_MODEL.stat().st_size <= 15_000_000


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda model: b"", "not a Nuhara model"),
        (lambda model: b"sentence\tword\n", "not a Nuhara model"),
        (lambda model: model_to_bytes(model)[:5000], "damaged or incomplete"),
        (lambda model: edited(model, DESCRIPTION, described(format=3)), "newer Nuhara"),
        (lambda model: edited(model, DESCRIPTION, described(features={})), "damaged"),
        (lambda model: edited(model, DESCRIPTION, described(encodings=7)), "damaged"),
        (lambda model: with_features(model, network_width=10**9), "damaged"),
        (lambda model: with_features(model, word_hidden=47), "damaged"),
        (lambda model: with_features(model, cue_salts={}), "damaged"),
        (lambda model: with_features(model, among_words=[["all", [], 2**70]]), "damaged"),
        (lambda model: with_features(model, among_words=[["mood", [], 0]]), "the view “mood”"),
        (lambda model: with_features(model, cue_salts={"rhyme": 0}), "the cue “rhyme”"),
        (lambda model: with_features(model, between_options={"far": []}), "the link “far”"),
        (lambda model: edited(model, DESCRIPTION, described(tags=[])), "damaged"),
        (lambda model: edited(model, DESCRIPTION, described(prefixes=7)), "damaged"),
        (lambda model: edited(model, "entries", lambda old: b"\x7f" * len(old)), "damaged"),
        (lambda model: edited(model, "context.hashed", lambda old: old[:-1]), "damaged"),
        (lambda model: edited(model, "net.up0", lambda old: old[:-4]), "damaged"),
        (lambda model: edited(model, "net.up0", lambda old: b"\xff" * len(old)), "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name(model, tmp_path, spoil, message):
    (tmp_path / "sent.nuhara-model").write_bytes(spoil(model))
    with pytest.raises(NuharaError, match=rf"sent\.nuhara-model.*{message}"):
        load_model(tmp_path / "sent.nuhara-model")


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(NuharaError, match="could not be read"):
        load_model(tmp_path / "absent")


def test_a_model_past_the_limit_is_refused(model, tmp_path, monkeypatch):
    save_model(model, tmp_path / "m")
    monkeypatch.setattr(model_archive, "LARGEST", (tmp_path / "m").stat().st_size + 1)
    with pytest.raises(NuharaError, match="unpacks to more than"):
        load_model(tmp_path / "m")
