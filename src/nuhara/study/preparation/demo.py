"""A short study on the sample sentences, to see one from both sides."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from nuhara.morph.scheme_file import syriac_scheme
from nuhara.progress import Progress, silent
from nuhara.resources import RESOURCES
from nuhara.study.design.conditions import GOLD_LEVEL, ON, cross
from nuhara.study.design.design import Design, Selection
from nuhara.study.design.design_file import CONTENT, read_design, with_defaults
from nuhara.study.preparation.accuracy_levels import LevelSearch
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.sentence_selection import gather

SAMPLE = RESOURCES / "samples" / "sample.tsv"
_QUESTIONS = 2
_LONGEST = 4
_SIZES: dict[str, Any] = {"practice": 1, "main": 3, "extra": 1, "longest": _LONGEST}


def create_demo(path: Path, progress: Progress = silent) -> list[str]:
    """Its one trained level is the best that the other sample sentences allow."""
    scheme = syriac_scheme()
    design = Design(
        "Demo study", gold=SAMPLE, training=(SAMPLE,), selection=Selection.FIRST, **_SIZES
    )
    selected = gather(design, scheme)
    best = LevelSearch(scheme, selected.items, selected.training, design.seed).reach(
        GOLD_LEVEL, progress
    )
    level = min(round(best), GOLD_LEVEL - 1)
    surveys = with_defaults(design, scheme).surveys
    design = replace(
        design,
        conditions=cross((None, level, GOLD_LEVEL), ON),
        words_with_mistakes=_LONGEST,
        texts=read_design(CONTENT / "demo.toml").texts,
        surveys={name: questions[:_QUESTIONS] for name, questions in surveys.items()},
    )
    return create_study(path, design, progress)
