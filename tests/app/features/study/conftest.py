import shutil

import pytest

from nuhara.places import data_folder
from nuhara.study.preparation.demo import create_demo
from tests.app.harness import open_shell, shell  # noqa: F401
from tests.study.builders import plain_file, study  # noqa: F401


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "Demo study.nuhara-study"
    create_demo(path)
    return path


@pytest.fixture
def demo(demo_file):
    """Where the window looks for it."""
    return shutil.copy(demo_file, data_folder() / demo_file.name)
