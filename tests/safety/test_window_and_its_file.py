"""The real window, while a sync client, a colleague or the user handles its file."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from nuhara.app.features.projects.controller import default_project, recent_projects
from nuhara.corpus.store.file.project_file import fingerprint
from nuhara.study.preparation.demo import SAMPLE
from tests.app.features.annotate.user import User
from tests.app.harness import add_text, dialog, press, settle, shown, titles
from tests.corpus.store.file.test_saving import ACCEPTS_AND_DIES
from tests.safety.troubles import KILLED, authors_in_file


def accept(qtbot, shell, count):
    User(qtbot, shell.show_view("annotate")).press(*["Ctrl+Return"] * count)


def wait_for(qtbot, path, authors):
    qtbot.waitUntil(lambda: path.exists() and authors_in_file(path) == authors)


@pytest.fixture
def another_computer(tmp_path):
    return {**os.environ, "NUHARA_HOME": str(tmp_path / "elsewhere")}


def john_annotates(path, environment):
    importing = ["project", "import", path, SAMPLE, "--annotator", "John", "--no-analysis"]
    subprocess.run([sys.executable, "-m", "nuhara", *importing], check=True, env=environment)
    return authors_in_file(path)["John"]


def test_at_rest_the_one_file_is_whole_though_it_was_replaced(qtbot, open_shell, project, tmp_path):
    shell = open_shell(project)
    accept(qtbot, shell, 1)
    wait_for(qtbot, project, {shell.author: 1})
    shutil.move(shutil.copy(project, tmp_path), project)
    accept(qtbot, shell, 2)
    wait_for(qtbot, project, {shell.author: 3})


def test_work_that_arrives_in_the_file_is_merged(
    qtbot, open_shell, project, tmp_path, another_computer
):
    theirs = shutil.copy(project, tmp_path)
    johns = john_annotates(theirs, another_computer)
    shell = open_shell(project)
    accept(qtbot, shell, 2)
    wait_for(qtbot, project, {shell.author: 2})
    shutil.move(theirs, project)
    wait_for(qtbot, project, {shell.author: 2, "John": johns})
    settle(qtbot, shell)
    assert "merged in" in shell.window.statusBar().currentMessage()
    assert [each.name for each in project.parent.glob("*.nuhara")] == [project.name]


def test_typing_goes_on_during_a_merge_and_under_a_notice(
    qtbot, open_shell, project, tmp_path, another_computer
):
    theirs, older = (shutil.copy(project, tmp_path / name) for name in ("theirs", "older"))
    johns = john_annotates(theirs, another_computer)
    shell = open_shell(project)
    accept(qtbot, shell, 1)
    wait_for(qtbot, project, {shell.author: 1})
    shutil.move(older, project)
    notice = shell.window.banner
    qtbot.waitUntil(lambda: "older copy" in notice.words.text())
    accept(qtbot, shell, 1)
    wait_for(qtbot, project, {shell.author: 2})
    assert notice.isVisible()
    settle(qtbot, shell)
    shutil.move(theirs, project)
    qtbot.waitUntil(lambda: shell.tasks.is_busy and shell.store.file.is_behind)
    accept(qtbot, shell, 1)
    wait_for(qtbot, project, {shell.author: 3, "John": johns})


def test_a_window_that_is_only_behind_does_not_answer_with_a_save(
    qtbot, open_shell, project, another_computer
):
    shell = open_shell(project)
    shell.show_view("texts")
    shell.editor.flush()
    shell.store.save()
    john_annotates(project, another_computer)
    arrived = fingerprint(project)
    qtbot.waitUntil(lambda: "merged in" in shell.window.statusBar().currentMessage())
    assert not shell.store.file.is_behind
    shell.store.save()
    assert fingerprint(project) == arrived


def test_the_window_follows_a_rename(qtbot, open_shell, project):
    shell = open_shell(project)
    accept(qtbot, shell, 1)
    wait_for(qtbot, project, {shell.author: 1})
    shell.editor.flush()
    shell.store.save()
    renamed = project.rename(project.with_stem("Letters"))
    accept(qtbot, shell, 1)
    qtbot.waitUntil(lambda: shell.window.windowTitle().startswith("Letters"))
    wait_for(qtbot, renamed, {shell.author: 2})
    assert recent_projects()[0] == str(renamed)
    shell.window.close()
    assert list(project.parent.iterdir()) == [renamed]


def test_a_disk_that_is_unplugged_is_reported_and_gets_the_work_later(
    qtbot, open_shell, project, tmp_path
):
    shell = open_shell(project)
    away = project.parent.rename(tmp_path / "away")
    accept(qtbot, shell, 1)
    qtbot.waitUntil(lambda: "kept on this computer" in shell.window.banner.words.text())
    away.rename(project.parent)
    wait_for(qtbot, project, {shell.author: 1})


def test_crashed_work_is_offered_beside_the_copy_that_took_its_place(
    qtbot, open_shell, project, tmp_path, another_computer, pytestconfig
):
    good = shutil.copy(project, tmp_path)
    johns = john_annotates(good, another_computer)
    command = [sys.executable, "-c", ACCEPTS_AND_DIES, project]
    assert subprocess.run(command, cwd=pytestconfig.rootpath).returncode == KILLED
    shutil.copyfile(good, project)
    shell = open_shell(project)
    assert authors_in_file(project) == {"John": johns}
    press(dialog(qtbot, shell), "Merge It In")
    wait_for(qtbot, project, {"John": johns, "Mary": 5})
    settle(qtbot, shell)
    shell.window.close()
    assert shown(open_shell(project)) == []


HOLDS_THE_PROJECT = """
import sys
from nuhara.app.shell.open_project import OpenProject

project = OpenProject(sys.argv[1])
print(flush=True)
input()
"""


def test_another_users_window_is_noticed(qtbot, open_shell, project, another_computer):
    command = [sys.executable, "-c", HOLDS_THE_PROJECT, project]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=another_computer, **pipes) as other:
        other.stdout.readline()
        shell = open_shell(project)
        refusal = QApplication.activeModalWidget()
        assert "open in another Nuhara window" in refusal.words.text()
        assert not shell.has_project
        press(refusal, "Open Anyway")
        assert shell.store.path == project
        other.kill()


def test_a_lock_that_was_copied_with_its_folder_is_no_obstacle(open_shell, project, tmp_path):
    open_shell(project).store.file.autosave.stop()  # Its draft would vanish during the copying.
    copied = shutil.copytree(project.parent, tmp_path / "copied") / project.name
    assert open_shell(copied).store.path == copied


@pytest.mark.parametrize("choice", ["Open the Backup", "Start Empty"])
def test_the_backup_of_my_texts_is_offered_when_it_is_deleted(qtbot, open_shell, choice):
    shell = open_shell()
    add_text(shell, "ܐܡܪ ܡܠܟܐ")
    shell.window.close()
    default_project().unlink()
    shell = open_shell()
    press(dialog(qtbot, shell), choice)
    assert shell.store.path == default_project()
    assert titles(shell.store) == ["ܐܡܪ ܡܠܟܐ"] * (choice == "Open the Backup")
