import shutil
from pathlib import Path

import pytest

from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.study.preparation.demo import SAMPLE
from tests.app.harness import open_shell  # noqa: F401
from tests.study.builders import plain_file, study  # noqa: F401


@pytest.fixture
def released(tmp_path):
    """A folder with copies of the files that the release wrote."""
    archive = Path(__file__).with_name("released") / "format-1.tar.xz"
    shutil.unpack_archive(archive, tmp_path, filter="data")
    return tmp_path


@pytest.fixture
def project(tmp_path):
    """A closed project with the sample's analyses to review, alone in its folder."""
    path = tmp_path / "ܥܒܕܐ #1%" / "work.nuhara"
    path.parent.mkdir()
    with Store.create(path) as store:
        import_documents(Editor(store, "Mary"), read_documents(SAMPLE), as_suggestions=True)
    return path
