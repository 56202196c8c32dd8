import csv
import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.corpus.formats.spreadsheet.writer import write_sheet
from nuhara.errors import NuharaError
from tests.corpus.formats.samples import saved


def records(path):
    with open_sheet(path, ["name"], ["links_shown"]) as sheet:
        return [record for _, record in sheet.records()]


@pytest.mark.parametrize(
    "text",
    [
        "name,links_shown\nܐ,1\nb,\n",
        "\ufeffNAME;Links shown\r\nܐ;1\r\nb\r\n",
        'sep=;\n"name";"links-shown"\n"ܐ";"1"\n"b";""',
        "My study, day 2\n\nname\tlinks_shown\n\n ܐ \t1\t\n\t\nb\t\n",
        "name|links_shown\rܐ|1\rname|links_shown\rb|\r",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    expected = [{"name": "ܐ", "links_shown": "1"}, {"name": "b", "links_shown": ""}]
    assert records(saved(tmp_path, "t.csv", text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "t.csv is empty"),
        ("nmae,x\na,b", "row 1: there is no column 'name'. Rename the column 'nmae'"),
        ("name,link_shown\na,1", "'link_shown' looks misspelt. Rename it 'links_shown'"),
        ("name,Name\na,b", "two columns 'name'"),
        ("Title\nname,x\na,b\n\na,b,c", "row 5: the row has 3 cells"),
        ('name,x\n"a,b\nc,d', "row 2: a cell opens with a quotation mark"),
        ("name\n" + "x" * 2_000_000, "line 2: the line reaches the limit"),
    ],
    ids=lambda value: value[:12],
)
def test_faults_have_a_place_and_a_cause(tmp_path, text, message):
    with pytest.raises(NuharaError, match=message):
        records(saved(tmp_path, "t.csv", text))


def test_a_lone_quotation_mark_between_tabs_is_a_cell(tmp_path):
    path = saved(tmp_path, "t.tsv", 'name\tx\n"\t"\n"a ""b"""\tc\n')
    assert records(path) == [{"name": '"', "x": '"'}, {"name": 'a "b"', "x": "c"}]


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(cells=st.lists(st.text("=+-@'\",;\t\n a1ܐ\x01<r/>", max_size=6).map(str.strip), min_size=1))
def test_any_text_comes_back(tmp_path, extension, cells):
    path = tmp_path / f"t{extension}"
    write_sheet(path, ["name", "x"], [["a", cell] for cell in cells])
    assert [record["x"] for record in records(path)] == cells


def test_a_spreadsheet_finds_no_formula_and_numbers_stay_numbers(tmp_path):
    row = ["=1+1", "@SUM(A1)", "-2+3", -2.5, "58+cp"]
    for name in ("t.csv", "t.xlsx"):
        write_sheet(tmp_path / name, list("abcde"), [row])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1] == ["'=1+1", "'@SUM(A1)", "'-2+3", "-2.5", "58+cp"]
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active[2]
    assert [cell.value for cell in cells] == row
    assert "".join(cell.data_type for cell in cells) == "sssns"


def test_the_table_is_found_in_a_workbook_and_verses_taken_for_times_are_restored(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About", "this file"])
    sheet = book.create_sheet()
    for row in [["Title"], ["Name"], [datetime.time(3, 7)], [datetime.timedelta(hours=26)], [2.0]]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert [record["name"] for record in records(tmp_path / "t.xlsx")] == ["3:7", "26:0", "2"]


def test_a_workbooks_rows_keep_their_numbers_and_a_far_off_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["C3"], book.active["C5"] = "name", "a"
    book.save(tmp_path / "t.xlsx")
    with open_sheet(tmp_path / "t.xlsx", ["name"]) as sheet:
        assert [number for number, _ in sheet] == [5]
    book.active["DA9"] = "stray"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(NuharaError, match="cell DA9, past the limit"):
        records(tmp_path / "t.xlsx")


def test_an_archive_that_unpacks_absurdly_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(20_000_000))
    with pytest.raises(NuharaError, match="would unpack to more than the limit"):
        records(tmp_path / "t.xlsx")


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_failed_write_leaves_the_old_file(tmp_path, name):
    def rows():
        yield ["new"]
        raise NuharaError("stopped")

    path = saved(tmp_path, name, "old")
    with pytest.raises(NuharaError, match="stopped"):
        write_sheet(path, ["name"], rows())
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
