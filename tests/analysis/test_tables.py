import pytest

from nuhara.analysis.tables import Column, Table, number_columns


def test_the_numbers_of_a_column_have_the_same_places():
    table = Table(number_columns("Change", "Words"), [[19.24, 1200], [-1.37, 3], [-32.3, None]])
    assert table.texts() == [["19.2", "1,200"], ["−1.4", "3"], ["−32.3", "–"]]


@pytest.mark.parametrize("heading", ["p alone", "Probability faster", "Anything"])
@pytest.mark.parametrize(
    ("format", "wanted"),
    [
        ("number", ["0.00", "0.25", "1.00"]),
        ("percent", ["0.0%", "0.2%", "1.0%"]),
        ("thousandths", ["<0.001", "0.250", "1.000"]),
        ("probability", ["<0.001", "0.250", ">0.999"]),
    ],
)
def test_a_columns_format_decides_and_its_heading_does_not(heading, format, wanted):
    table = Table([Column(heading, format)], [[0.0002], [0.25], [1.0]])
    assert [text for (text,) in table.texts()] == wanted
