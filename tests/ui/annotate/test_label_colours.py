import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from nuhara.corpus.worksheet import Worksheet
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.ui.annotate.label_colours import coloured_values, label_colour, label_fill
from nuhara.ui.annotate.view_model import current_cell, nearby_cell
from nuhara.ui.annotate.word_cells import Look, shape_cell
from nuhara.ui.theme.theme import theme
from tests.corpus.worksheet.fixtures import make_project  # noqa: F401
from tests.corpus.worksheet.samples import ENTITIES
from tests.ui.theme.test_appearance import contrast


@pytest.mark.parametrize("mode", ["dark", "light"])
def test_labels_are_legible(qapp, mode):
    theme().set_mode(mode)
    colours = theme().colours
    for number in range(len(colours.series)):
        assert contrast(colours.text, label_fill(number)) >= 7
        assert contrast(label_colour(number), colours.surface) >= 3
    theme().set_mode("system")


def painted(cell):
    shaped = shape_cell(cell, Look.CURRENT, right_to_left=False)
    image = QImage(round(shaped.width), round(shaped.height), QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        shaped.paint(painter, QRectF(image.rect()))
    return {image.pixel(image.width() // 2, y) for y in range(image.height())}


def test_each_word_of_a_span_has_its_labels_colour_and_the_first_its_name(qapp, make_project):  # noqa: F811
    project = make_project(["Ada left New York"], scheme=ENTITIES)
    sheet = Worksheet(project.editor, project.heads[0])
    sheet.shown()
    for first, last, label in ((0, 0, "person"), (2, 3, "place")):
        sheet.set_span(first, last)
        sheet.choose("label", label)
    words = Worksheet(project.editor, project.heads[0]).drafts.words
    for cells in (
        [current_cell(sheet, at, "", False) for at in range(4)],
        [nearby_cell(words, at, sheet.form, project.editor.author) for at in range(4)],
    ):
        colours = [[n for n in (0, 1) if label_colour(n).rgb() in painted(c)] for c in cells]
        assert colours == [[0], [], [1], [1]]
        assert [cells[at].lines[0].tags for at in (0, 2)] == ["person", "place"]
    assert coloured_values(syriac_scheme()) == ()
