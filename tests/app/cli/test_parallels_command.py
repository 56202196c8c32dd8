# ruff: noqa: F811
import json

from nuhara.app.cli import main
from tests.corpus.parallels.samples import add_sayings
from tests.corpus.search.projects import project  # noqa: F401


def test_a_reference_is_found_in_the_chosen_texts_and_printed_or_exported(
    project, capsys, tmp_path
):
    add_sayings(project)
    command = ["search", project.store.location, "--parallels", "Ships", "1"]
    assert main([*command, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["parallels"], found["shared_words"], found["unreviewed"]) == (1, 6, 1)
    assert (found["lines"][0]["text"], found["lines"][0]["after"]) == ("A Letter", "ܘܫܬܩ.")
    assert main([*command, "--text", "Odds", "-o", str(tmp_path / "none.tsv")]) == 0
    assert capsys.readouterr().out == "No parallel was found.\n"
    assert (tmp_path / "none.tsv").read_text(encoding="utf-8").startswith("text\tsentence")
    assert main([*command, "--count-by", "text"]) == 1
    assert "does not go with counts" in capsys.readouterr().err


def test_typed_words_are_analysed_and_so_found_in_another_inflection(project, capsys, tmp_path):
    (text := tmp_path / "kings.txt").write_text("ܟܬܒܘ ܡܠܟ̈ܐ ܐܓܪ̈ܬܐ ܠܥܒܕܝܗܘܢ ܒܡܕܝܢܬܐ.", "utf-8")
    assert main(["project", "import", project.store.location, str(text)]) == 0
    assert main(["search", project.store.location, "--parallels", "ܢܟܬܘܒ ܡܠܟܗ ܐܓܪܬܗ ܠܥܒܕܐ"]) == 0
    printed = capsys.readouterr().out
    assert "*ܟܬܒܘ* *ܡܠܟ̈ܐ* *ܐܓܪ̈ܬܐ* *ܠܥܒܕܝܗܘܢ* ܒܡܕܝܢܬܐ." in printed
    assert "4 rest on unreviewed suggestions" in printed
