import subprocess
import sys

import pytest

from nuhara.app.cli import main


def test_help_lists_the_commands_without_importing_qt():
    script = (
        "import sys, contextlib; from nuhara.app.cli import main\n"
        "with contextlib.suppress(SystemExit): main(['--help'])\n"
        "sys.exit('PySide6' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert all(name in result.stdout for name in ("annotate", "train", "evaluate", "project"))


def test_a_mistyped_command_is_not_taken_for_a_project(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["anotate"])
    assert "annotate" in capsys.readouterr().err


def test_an_error_is_one_message_and_a_failing_exit(tmp_path, capsys):
    assert main(["project", "create", str(tmp_path / "absent" / "work.nuhara")]) == 1
    message = capsys.readouterr().err
    assert message.count("\n") == 1
    assert "absent" in message
    assert "folder that exists" in message


def test_a_reader_that_has_left_ends_the_command_quietly(tmp_path):
    command = [sys.executable, "-m", "nuhara", "project", "create", tmp_path / "work.nuhara"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
