import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter
from scipy import ndimage

from nuhara.ui.theme.fonts import SCRIPTS, fonts
from nuhara.ui.widgets.shaped_text import Face, shape

LARGE = Face(42, right_to_left=True)
RED, BLACK = QColor("red"), QColor("black")


@pytest.fixture(params=SCRIPTS, autouse=True)
def script(request, qapp, monkeypatch):
    monkeypatch.setattr(fonts(), "script", request.param)


def painted(shaped, stem):
    image = QImage(300, 120, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        shaped.paint_parts(painter, 0, 80, stem, (RED, BLACK, BLACK))
    return image


def glyphs(shaped, start, end):
    return {
        (index, round(at.x(), 2), round(at.y(), 2))
        for run in shaped.glyphs(start, end)
        for index, at in zip(run.glyphIndexes(), run.positions(), strict=True)
    }


@pytest.mark.parametrize("word", ["ܒܒܝܬܐ", "ܒ݁ܒ݂ܰܝܬ݁ܳܐ", "ܘܠܰܐܚܰܘܗ̱̈ܝ", "[ܗܢܕ]ܘܝܐ", "ܒܝܬ-ܠܚܡ"])
def test_no_cut_changes_or_moves_a_glyph(word):
    shaped = shape(word, LARGE)
    letters = len(shaped.cuts) - 1
    whole = glyphs(shaped, 0, letters)
    for cut in range(1, letters):
        assert glyphs(shaped, 0, cut) | glyphs(shaped, cut, letters) == whole
    assert shaped.cuts == sorted(shaped.cuts, reverse=True)


def test_marks_take_the_colour_of_their_letter():
    assert len(glyphs(shape("ܒ݁ܰܒ݂ܰܝܬܳܐ", LARGE), 0, 1)) == 3


def test_only_the_prefix_is_coloured():
    shaped = shape("ܒܒܝܬܐ", LARGE)
    image = painted(shaped, (1, 5))
    red = [x for x in range(300) if any(image.pixelColor(x, y) == RED for y in range(120))]
    assert shaped.cuts[1] - 3 <= min(red) < max(red) <= shaped.cuts[0] + 3


@pytest.mark.parametrize("stored", ["\u072a\u0739\u0308", "\u072a\u0308\u0739", "\u072a\u0308"])
def test_rish_with_seyame_has_two_dots_above_whatever_its_vowel(stored):
    image = painted(shape(stored, LARGE), (0, 1))
    ink = np.frombuffer(bytes(image.bits()), np.uint8)[::4] < 128
    above_the_line = ink.reshape(120, 300)[:80]
    assert ndimage.label(above_the_line)[1] == 1 + 2


def test_a_character_of_two_units_does_not_shift_the_cuts():
    plain, after_emoji = shape("ܒܒܝܬܐ", LARGE), shape("\U0001f600ܒܒܝܬܐ", LARGE)
    assert after_emoji.cuts[1:] == pytest.approx(plain.cuts[1:], abs=0.1)


def ink_of(image):
    return np.frombuffer(bytes(image.bits()), np.uint8)[::4].reshape(120, 300)


def test_an_abbreviation_has_its_letters_width_and_a_line_above_them():
    marked, plain = shape("ܘ\u070fܫܒ", LARGE), shape("ܘܫܒ", LARGE)
    assert (marked.width, marked.cuts) == (plain.width, plain.cuts)
    rows, columns = np.nonzero(ink_of(painted(marked, None)) != ink_of(painted(plain, None)))
    assert (columns.min(), columns.max()) == pytest.approx((0, marked.cuts[1]), abs=2)
    assert rows.max() < np.nonzero(ink_of(painted(plain, None)) < 128)[0].min()


def test_restored_letters_are_pale_and_stay_joined():
    shaped = shape("ܟܬ[ܒܬ]", LARGE)
    ink = ink_of(painted(shaped, None))
    restored = ink[:, : int(shaped.cuts[3]) - 4]
    assert ink.min() == 0 < 60 < restored.min() < 200
    joined = {glyph for glyph, *_ in glyphs(shape("ܟܒܬ", LARGE), 0, 1)}
    assert joined <= {glyph for glyph, *_ in glyphs(shape("ܟ[ܒܬ]", LARGE), 0, 1)}


def test_only_the_marks_that_the_source_lacks_are_coloured():
    source, pointed = shape("ܡܰܠܟܐ", LARGE), shape("ܡܰܠܟܳܐ", LARGE)
    image = QImage(300, 120, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        pointed.paint_parts(painter, 0, 80, None, (BLACK,) * 3, (source, RED))
    red = [x for x in range(300) if any(image.pixelColor(x, y) == RED for y in range(120))]
    assert pointed.cuts[3] - 8 <= min(red) < max(red) <= pointed.cuts[2] + 8
