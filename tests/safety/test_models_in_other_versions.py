"""A copy of the program is edited as a later version might be, and exchanges models with this."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nuhara
from nuhara.app.cli import main
from nuhara.errors import NuharaError
from nuhara.morph.any_model import open_model
from nuhara.study.preparation.demo import SAMPLE
from tests.safety import contents
from tests.safety.test_released_files import assert_holds, expected

TEMPLATES = [
    (
        "engine/scoring/templates.py",
        '    ("all", ()),\n',
        '    ("aspect", ("word -2",)),\n    ("all", ()),\n',
    ),
    ("engine/scoring/templates.py", '        ("tag", "tag"),\n', ""),
    ("engine/scoring/templates.py", "(AMONG_WORDS)", "(AMONG_WORDS[::-1])"),
    (
        "engine/scoring/templates.py",
        "(BETWEEN_OPTIONS.items(),",
        "(reversed(BETWEEN_OPTIONS.items()),",
    ),
    ("engine/scoring/templates.py", "word_inputs=INPUTS", "word_inputs=INPUTS[:3:-1]"),
    ("engine/scoring/templates.py", "tuple(FEATURES)", "tuple(FEATURES)[1:]"),
    ("engine/scoring/templates.py", "word_hidden=48", "word_hidden=20"),
    ("engine/scoring/templates.py", "network_width=48", "network_width=32"),
    ("engine/scoring/templates.py", "(-2, 0, 2))", "(-3, 0, 3), (-1, 1))"),
    ("engine/scoring/context_features.py", "(-2, -1, 1, 2)", "(1, 2, -1, -2)"),
]
NEW_COUNT = (
    "engine/lexicon/counts.py",
    '    "entry": entry_key,',
    '    "new": trait_key, "entry": entry_key,',
)
NEW_FEATURE = (
    "engine/scoring/word_scorer.py",
    '    "tag": lambda',
    '    "new": lambda r, t: key_of(r["size"]), "tag": lambda',
)
NEW_FOR_TAGGER = ("tagger/features.py", "*_own(padded[at]),", '"size 1", *_own(padded[at]),')
MODELS = ("project model", "frozen models", "model", "suggester")


@pytest.fixture
def edited(tmp_path):
    """Makes a function that runs Python on the program with those edits."""

    def edit(*edits):
        package = shutil.copytree(Path(nuhara.__file__).parent, tmp_path / "later" / "nuhara")
        for name, old, new in edits:
            source = (package / "morph" / name).read_text(encoding="utf-8")
            assert source.count(old) == 1, old
            (package / "morph" / name).write_text(source.replace(old, new), encoding="utf-8")
        places = os.pathsep.join(map(str, (package.parent, Path(__file__).parents[2])))
        return lambda *arguments: subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": places, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )

    return edit


def read_with(program, folder, names):
    script = (
        "import json, pathlib, sys; from tests.safety.test_released_files import READERS; "
        "print(json.dumps([READERS[name](pathlib.Path(sys.argv[1])) for name in sys.argv[2:]]))"
    )
    done = program("-c", script, folder, *names)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_released_models_answer_as_before_whatever_is_inserted_removed_or_moved(edited, released):
    later = edited(*TEMPLATES, NEW_COUNT, NEW_FEATURE, NEW_FOR_TAGGER)
    assert_holds(read_with(later, released, MODELS), [expected(released, name) for name in MODELS])


def test_versions_with_other_templates_read_and_train_each_others_models_alike(edited, tmp_path):
    later, path = edited(*TEMPLATES), tmp_path / "small.nuhara-model"
    assert main(["train", str(SAMPLE), "-o", str(path)]) == 0
    ours = contents.of_model(path)
    assert read_with(later, tmp_path, ["model"]) == [ours]

    assert later("-m", "nuhara", "train", SAMPLE, "-o", path).returncode == 0
    assert [contents.of_model(path)] == read_with(later, tmp_path, ["model"]) != [ours]

    further = ["train", str(SAMPLE), "--base", str(path), "-o"]
    assert main([*further, str(tmp_path / "here")]) == 0
    assert later("-m", "nuhara", *further, tmp_path / "there").returncode == 0
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()


def test_a_model_with_features_that_this_version_lacks_is_refused(edited, tmp_path):
    later, path = edited(NEW_COUNT, NEW_FEATURE, NEW_FOR_TAGGER), tmp_path / "sent"
    assert later("-m", "nuhara", "train", SAMPLE, "-o", path).returncode == 0
    with pytest.raises(NuharaError, match=r"sent .* the input “new”, the feature “new”\. Update"):
        open_model(path)

    (table := tmp_path / "tags.tsv").write_text("sentence\tword\tpos\n1\tthe\tDT\n1\tking\tNN\n")
    assert (
        later("-m", "nuhara", "train", table, "--scheme", "english-pos", "-o", path).returncode == 0
    )
    with pytest.raises(NuharaError, match="the template “size”"):
        open_model(path)


@pytest.mark.parametrize(
    ("edit", "lacking"),
    [
        (("engine/arrays.py", "0x9E3779B97F4A7C15", "0x9E3779B97F4A7C17"), "hash function"),
        (("engine/scoring/context_features.py", "uint64(36)", "uint64(35)"), "salting"),
        (
            ("engine/lexicon/lexicon.py", '"person", "gender"),', '"gender", "person"),'),
            "stem fields",
        ),
        (
            ("engine/lexicon/lexicon.py", '"word", "stem", "outline"', '"stem", "word", "outline"'),
            "entries",
        ),
    ],
)
def test_a_version_that_would_misread_a_model_refuses_it(edited, edit, lacking):
    done = edited(edit)("-m", "nuhara", "evaluate", SAMPLE)
    assert done.returncode == 1
    assert f"lacks the encoding “{lacking}”" in done.stderr
