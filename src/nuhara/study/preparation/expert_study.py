"""A study in which experts annotate drawn clauses on their own, to make the gold answers."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from nuhara.corpus.document import Document
from nuhara.corpus.formats import read_documents
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, silent
from nuhara.study.design.conditions import UNAIDED
from nuhara.study.design.design import Design, Selection
from nuhara.study.design.design_file import CONTENT, read_design
from nuhara.study.preparation.clauses import draw_clauses, excerpts
from nuhara.study.preparation.create import create_study, scheme_of
from nuhara.study.preparation.sentence_selection import (
    Phase,
    SentenceSelection,
    StudySentence,
    bare,
    with_training,
)


def clauses_for(design: Design, text: Path, scheme: Scheme) -> Document:
    """As many as the design needs."""
    count = design.practice + design.main + design.extra
    documents = read_documents(text, scheme)
    return draw_clauses(documents, count, design.seed, design.context_words, design.longest)


def create_expert_study(
    path: Path, text: Path, design: Design, progress: Progress = silent
) -> list[str]:
    """It has every clause that `design` needs, and no suggestions, which would sway the gold."""
    progress("Drawing clauses", 0.0)
    clauses = clauses_for(design, text, scheme_of(design))
    own = read_design(CONTENT / "experts.toml")
    sitting = replace(
        design.with_extras_setting(""),
        title=f"Gold answers for {design.title}",
        gold=text,
        selection=Selection.CLAUSES,
        practice=0,
        extra=0,
        conditions=(UNAIDED,),
        texts={**design.texts, **own.texts},
        surveys=own.surveys,
    )
    return create_study(path, sitting, progress, partial(_select, clauses))


def _select(clauses: Document, design: Design, scheme: Scheme) -> SentenceSelection:
    chosen = []
    for each in excerpts([clauses], clauses=False):
        context = each.context(design.context_words)
        chosen.append((each, StudySentence(Phase.MAIN, each.label, bare(each.words), (), *context)))
    return with_training(design, scheme, chosen, [])
