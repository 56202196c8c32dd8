import random
import subprocess
import sys
from pathlib import Path

import pytest

from nuhara.corpus.editing.structure import split_sentence
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from tests.corpus.store.builders import document, stored_words
from tests.safety.mishaps import MISHAPS, Trials
from tests.safety.troubles import KILLED
from tests.safety.workloads import WORKLOADS, Workload


@pytest.mark.parametrize("name", WORKLOADS)
def test_a_mishap_at_any_moment_loses_nothing_that_was_shown(name, tmp_path):
    trials, chance = Trials(WORKLOADS[name], tmp_path), random.Random(name)
    for mishap in MISHAPS:
        mishap(trials, chance, as_large=chance.random() < 0.5)


class Hasty(Workload):
    def work(self, path, shown):
        with Store.open(path) as store:
            shown()
            split_sentence(Editor(store, "Mary"), stored_words(path)[1].id)


def test_work_that_is_shown_before_it_is_saved_would_be_noticed(tmp_path):
    with pytest.raises(AssertionError, match="before it was in the file"):
        Trials(Hasty(), tmp_path)


DIES_IN_THE_NEXT_SAVE = """
import os, sys
from dataclasses import replace
from nuhara.corpus.editor import Editor
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.annotation_writer import put_annotations
from tests.corpus.store.builders import decided, stored_words
from tests.safety.troubles import KILL

ids = [word.id for word in stored_words(sys.argv[1])]
editor = Editor(Store.open(sys.argv[1]), "Mary")
editor.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
with editor.gesture("Correct everywhere") as gesture:
    # With so small a cache, half of the change is on the disk when the process dies.
    gesture.db.exec_driver_sql("PRAGMA cache_size=1")
    log = f"{editor.store.file.database}-wal"
    print(os.path.getsize(log), log, flush=True)
    put_annotations(gesture, [(key, replace(decided("ܒܝܫ"), author="Mary")) for key in ids])
    os.kill(os.getpid(), KILL)
"""


def test_a_kill_during_the_next_save_leaves_the_confirmed_analysis(tmp_path, pytestconfig):
    path = tmp_path / "work.nuhara"
    with Store.create(path) as store:
        import_documents(Editor(store, "Mary"), [document(["ܐܡܪ ܡܠܟܐ ܠܗ"] * 500)])
    command = [sys.executable, "-c", DIES_IN_THE_NEXT_SAVE, path]
    died = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert died.returncode == KILLED, died.stderr
    size, log = died.stdout.strip().split(maxsplit=1)
    assert Path(log).stat().st_size > int(size)

    stems = [each.analysis["stem"] for word in stored_words(path) for each in word.annotations]
    assert stems == ["ܐܡܪ"]
    with Store.open(path) as store:
        assert check_project(store) == []
