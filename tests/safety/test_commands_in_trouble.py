import gc
import shutil

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_table
from nuhara.corpus.store.backups import back_up
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.merge import merge
from nuhara.errors import NuharaError
from nuhara.study.preparation.demo import SAMPLE
from tests.corpus.store.builders import stored_words
from tests.safety import troubles
from tests.safety.troubles import contents, full_disk, read_only

# A library that trips over its own half-written file would print a traceback.
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


def nuhara(*arguments):
    return main(list(map(str, arguments)))


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        capsys.readouterr()
        assert nuhara(*arguments) == 1
        gc.collect()
        printed = capsys.readouterr()
        assert printed.out == ""
        return printed.err

    return run


def is_decided(project):
    return all(word.annotations for word in stored_words(project))


@pytest.mark.parametrize("room", [0, 40_000], ids=["at once", "midway"])
def test_on_a_full_disk_an_import_changes_nothing_and_succeeds_later(project, refusal, room):
    before = stored_words(project)
    with full_disk(room):
        assert "disk" in refusal("project", "import", project, SAMPLE, "--no-analysis")
    assert stored_words(project) == before
    assert nuhara("project", "check", project) == 0
    assert nuhara("project", "import", project, SAMPLE, "--no-analysis") == 0
    assert is_decided(project)


def test_on_a_full_disk_a_merge_changes_nothing(project, refusal, tmp_path):
    copy, before = shutil.copy(project, tmp_path), stored_words(project)
    nuhara("project", "import", copy, SAMPLE, "--no-analysis")
    with full_disk(40_000):
        assert "disk" in refusal("project", "merge", project, copy)
    assert stored_words(project) == before


def test_a_merge_names_the_file_that_could_not_be_written(project, tmp_path):
    copy = shutil.copy(project, tmp_path / "copy.nuhara")
    nuhara("project", "import", copy, SAMPLE, "--no-analysis")
    with Store.open(project) as store, Store.open(copy) as other:
        # The file may not grow, which SQLite reports as a full disk at the statement that tries.
        with store.read() as db:
            db.exec_driver_sql("PRAGMA max_page_count=1")
        with pytest.raises(NuharaError, match="disk is full") as failure:
            merge(Editor(store, "Mary"), [other])
    assert str(failure.value).startswith(str(project))


def test_a_copy_that_does_not_fit_is_named_and_not_its_project(project, tmp_path):
    with Store.open(project) as store, full_disk(40_000), pytest.raises(NuharaError) as failure:
        store.save_copy(tmp_path / "copy.nuhara")
    assert str(failure.value).startswith(f"{tmp_path / 'copy.nuhara'} could not be written")


@pytest.mark.parametrize("damaged", ["source", "target"])
def test_copying_names_the_file_that_is_damaged(project, refusal, tmp_path, damaged):
    empty, moved = tmp_path / "empty.nuhara", tmp_path / "moved.nuhara"
    sound = shutil.copy(project, tmp_path / "sound.nuhara")
    nuhara("project", "create", empty)
    nuhara("project", "import", sound, SAMPLE, "--no-analysis")
    troubles.overwrite_words(project)
    commands = {
        "source": [("merge", empty, project), ("move", project, moved)],
        "target": [("merge", project, sound)],
    }
    for command in commands[damaged]:
        assert f"{project} is damaged" in refusal("project", *command)


@pytest.mark.parametrize("extension", ["tsv", "xlsx", "xml", "conllu", "html", "docx"])
def test_a_disk_that_fills_up_leaves_the_earlier_output(refusal, tmp_path, extension):
    text, output = tmp_path / "text.txt", tmp_path / f"out.{extension}"
    text.write_text("ܐܡܪ ܡܠܟܐ ܠܗ", encoding="utf-8")
    assert nuhara("annotate", text, "-o", output) == 0
    before = contents(tmp_path)
    with full_disk(output.stat().st_size // 2):
        assert f"{output} could not be written" in refusal("annotate", text, "-o", output)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_is_read_only_can_be_read_and_is_left_as_it_was(project, refusal, tmp_path, locked):
    mine, before = tmp_path / "mine.nuhara", contents(project.parent)
    with read_only(project if locked == "file" else project.parent):
        assert "read-only" in refusal("project", "import", project, SAMPLE, "--no-analysis")
        assert nuhara("project", "check", project) == 0
        assert nuhara("project", "export", project, "-o", tmp_path / "out.tsv") == 0
        assert nuhara("project", "create", mine) == nuhara("project", "merge", mine, project) == 0
        assert contents(project.parent) == before
    assert len(read_table(tmp_path / "out.tsv")) == 60
    assert stored_words(mine) == stored_words(project)


def test_a_file_that_was_read_only_takes_work_once_it_is_not(project):
    with read_only(project):
        nuhara("project", "check", project)
    with read_only(project.parent.parent):  # Only to be unprivileged.
        assert nuhara("project", "import", project, SAMPLE, "--no-analysis") == 0
    assert is_decided(project)


def test_nothing_is_made_in_a_read_only_folder(refusal, tmp_path, project, monkeypatch):
    with read_only(tmp_path):
        assert "read-only" in refusal("project", "create", tmp_path / "new.nuhara")
        assert "read-only" in refusal("project", "export", project, "-o", tmp_path / "out.tsv")
        monkeypatch.setenv("NUHARA_HOME", str(tmp_path / "home"))
        assert "NUHARA_HOME" in refusal("project", "import", project, SAMPLE)
    assert list(tmp_path.iterdir()) == [project.parent]


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (troubles.save_as_newer, "newer Nuhara"),
        (troubles.cut_short, "backup"),
        (troubles.overwrite_words, "backup"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(project, refusal, tmp_path, trouble, cause):
    sound = shutil.copy(project, tmp_path)
    trouble(project)
    before = contents(project.parent)
    assert cause in refusal("project", "check", project)
    assert cause in refusal("project", "export", project, "-o", tmp_path / "out.tsv")
    assert cause in refusal("project", "import", project, SAMPLE, "--no-analysis")
    assert contents(project.parent) == before
    assert nuhara("project", "check", sound) == 0


@pytest.mark.parametrize("trouble", [troubles.cut_short, troubles.overwrite_words])
def test_check_names_the_latest_backup_of_a_damaged_file(project, refusal, trouble):
    with Store.open(project) as store:
        _, latest = back_up(store), back_up(store)
    trouble(project)
    assert str(latest) in refusal("project", "check", project)
