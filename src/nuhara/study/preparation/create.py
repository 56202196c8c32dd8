"""Making a study from its design, whole or not at all."""

import json
import platform
from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from nuhara.corpus.document import Document, Sentence
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import spelling_of
from nuhara.corpus.store.rows import Row, insert_new
from nuhara.corpus.store.settings import set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import sentences_after
from nuhara.corpus.worksheet.form import Form
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.morph.any_model import to_bytes
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import find_scheme
from nuhara.progress import Progress, silent
from nuhara.study import tables
from nuhara.study.design.conditions import Condition, has_model
from nuhara.study.design.counterbalancing import Order, orders
from nuhara.study.design.design import Design
from nuhara.study.design.design_file import design_source, with_defaults
from nuhara.study.design.locations import is_project, locate
from nuhara.study.preparation.accuracy_levels import LevelSearch
from nuhara.study.preparation.misreadings import encode
from nuhara.study.preparation.sentence_selection import Phase, SentenceSelection, gather
from nuhara.study.preparation.tag_dictionaries import build_dictionary
from nuhara.study.tables import FORMAT, FROZEN, STUDY

_MAKER = ""
"""The author of the study's own text, a name that no participant can have."""


def create_study(
    path: Path,
    design: Design,
    progress: Progress = silent,
    select: Callable[[Design, Scheme], SentenceSelection] = gather,
) -> list[str]:
    """Returns what the researcher should know about the sentences."""
    if path.exists():
        raise NuharaError(f"{path} exists, and was left as it is. Choose another name.")
    design.check()
    # Opened first, so that a place that cannot be written is refused before the long search.
    with replacing(path) as draft:
        draft.unlink()
        progress("Reading the sentences", 0.0)
        scheme = scheme_of(design)
        return _build(draft, design, scheme, select(design, scheme), progress)


def _build(
    path: Path, design: Design, scheme: Scheme, selected: SentenceSelection, progress: Progress
) -> list[str]:
    counts = {p.value: sum(i.phase is p for i in selected.items) for p in Phase}
    design = with_defaults(replace(design, main=counts["main"], extra=counts["extra"]), scheme)
    conditions = list(design.all_conditions)
    glosses = _glosses(design, conditions)
    if not Form.of(scheme).is_syriac and any("vowels" in each.aids for each in conditions):
        raise NuharaError(
            f"A condition shows vowels, but {scheme.title} has no Syriac analyses to take them "
            "from. Remove +vowels."
        )
    rows = {tables.dictionaries: _dictionaries(design, scheme, selected, conditions)}
    rows[tables.levels], misreadings = _levels(design, scheme, selected, conditions, progress)
    progress("Saving the study", 1.0)
    with Store.create(path, scheme, kind=STUDY, more_tables=tables.metadata) as store:
        rows[tables.trials] = _store_sentences(store, design.title, selected)
        with store.write() as db:
            for table, content in rows.items():
                insert_new(db, table, content)
            set_setting(
                db,
                FROZEN,
                {**_frozen(design, selected), "glosses": glosses, "misreadings": misreadings},
            )
    return selected.notices


def scheme_of(design: Design) -> Scheme:
    source = locate(design.scheme) if design.scheme else design.gold
    if source is None or not is_project(source):
        return find_scheme(design.scheme or None)
    with Store.open(source) as store:
        return store.scheme


def _glosses(design: Design, conditions: list[Condition]) -> dict[str, str]:
    """The whole glossary: one of only the gold headwords would give them away."""
    if not any("gloss" in each.aids for each in conditions):
        return {}
    if design.glossary is None:
        raise NuharaError(
            "A condition shows glosses, but the design has no glossary. Name a table with the "
            "columns headword and gloss."
        )
    found: dict[str, list[str]] = {}
    with open_sheet(design.glossary, ("headword", "gloss")) as sheet:
        for _, cells in sheet.records():
            if cells["headword"] and cells["gloss"]:
                found.setdefault(spelling_of(cells["headword"]), []).append(cells["gloss"])
    if not found:
        raise NuharaError(f"{design.glossary.name} has no glosses. Fill in its column gloss.")
    return {headword: "; ".join(glosses) for headword, glosses in found.items()}


def _levels(
    design: Design,
    scheme: Scheme,
    selected: SentenceSelection,
    conditions: list[Condition],
    progress: Progress,
) -> tuple[list[Row], dict[int, object]]:
    """The levels' rows, and their misreadings."""
    wanted = {each.level for each in conditions if each.level and has_model(each)}
    if not wanted:
        return [], {}
    if not design.training:
        raise NuharaError("The study's levels need a training corpus. Name a word table.")
    search = LevelSearch(scheme, selected.items, selected.training, design.seed)
    rows: list[Row] = [
        {**asdict(level), "model": to_bytes(model)}
        for level, model in search.find(wanted, progress)
    ]
    return rows, {level: encode(scheme, each) for level, each in search.misreadings.items()}


def _dictionaries(
    design: Design, scheme: Scheme, selected: SentenceSelection, conditions: list[Condition]
) -> list[Row]:
    rows: list[Row] = []
    for coverage in {each.dictionary for each in conditions if each.dictionary}:
        made = build_dictionary(scheme, selected.items, selected.training, coverage, design.seed)
        entries = json.dumps(made.entries, ensure_ascii=False)
        rows.append({"coverage": coverage, "reached": made.reached, "entries": entries})
    return rows


def _store_sentences(store: Store, title: str, selected: SentenceSelection) -> list[Row]:
    text = Document(title, [Sentence(item.label, list(item.words)) for item in selected.items])
    [text_id] = import_documents(Editor(store, _MAKER), [text]).text_ids
    with store.read() as db:
        heads = sentences_after(db, text_id)
    return [
        {
            "number": number,
            "sentence_id": head.id,
            "phase": item.phase.value,
            "before": item.before,
            "after": item.after,
            "gold": json.dumps([each.as_dict() for each in item.gold], ensure_ascii=False),
        }
        for number, (item, head) in enumerate(zip(selected.items, heads, strict=True))
    ]


def _frozen(design: Design, selected: SentenceSelection) -> dict[str, object]:
    return {
        "format": FORMAT,
        "design": design_source(design),
        "orders": orders(len(design.conditions), design.main, design.order, design.seed),
        "extra_orders": orders(
            len(design.extra_conditions), design.extra, Order.LATIN, design.seed + 1
        ),
        "for_experts": not any(item.gold for item in selected.items if item.phase is Phase.MAIN),
        "made_on": datetime.now(UTC).date().isoformat(),
        "versions": versions(),
        "training_sentences": len(selected.training),
        "training_words": sum(map(len, selected.training)),
        "held_out": selected.held_out,
    }


def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("Nuhara", "NumPy")}
    return {
        **libraries,
        "Python": platform.python_version(),
        "system": platform.platform(terse=True),
    }
