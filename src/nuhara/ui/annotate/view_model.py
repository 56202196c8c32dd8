"""A worksheet's state as what the widgets draw."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import islice

from nuhara.corpus.dictionary import later_words
from nuhara.corpus.records import Annotation, StoredWord
from nuhara.corpus.worksheet import ENTRY, LENGTH, MEANING, EntrySummary, Worksheet
from nuhara.corpus.worksheet.drafts import LONGEST_SPAN
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Reading
from nuhara.morph.scheme import SEGMENTATION
from nuhara.morph.vowels import transliterate
from nuhara.ui.annotate.form import HEADLINE
from nuhara.ui.annotate.label_colours import label_number
from nuhara.ui.annotate.pointed_words import (
    pointed_headword,
    pointed_readings,
    pointed_word,
    shows_transliteration,
    shows_vowels,
)
from nuhara.ui.annotate.ranked_list import RankedRow, Tag
from nuhara.ui.annotate.row import NONE, RowState
from nuhara.ui.annotate.word_cells import Cell, Line, WordState

_MEANING_LENGTH = 24
_TAGS_A_LINE = 30
"""Characters, after which a step's tags go on the next line."""


def current_cell(sheet: Worksheet, index: int, badge: str, has_meanings: bool) -> Cell:
    """Among words that have meanings, one without keeps its place, so that rows stay level."""
    word, form = sheet.drafts.words[index], sheet.form
    start = 0 if index and len(sheet.drafts) <= index else sheet.drafts.span_over(index)
    if start is not None:
        state, label = _word_state(sheet, start), _label(form, sheet.drafts[start].values)
        return Cell(word.form, word.after, state, badge=badge, joined=True, label=label)
    draft = sheet.drafts[index]
    values, state = draft.values, _word_state(sheet, index)
    tip, label = _tip(form, values), _label(form, values)
    if draft.review:
        badge, tip = (
            f"!{badge}",
            f"{tip}\nThe word was edited after it was analysed. Check the analysis.",
        )
    elif draft.is_published:
        tip = f"{tip}\nThis is SEDRA’s analysis. Accept it to record that you agree."
    if not sheet.options.interlinear:
        caption = (Line(values[form.scheme.caption]),)
        return Cell(word.form, word.after, state, caption, badge=badge, label=label)
    entry = sheet.entry_of(values, draft.entry)
    pointed = pointed_headword(values, entry) if shows_vowels(sheet) else ""
    lines = _interlinear(form, values, pointed)
    if (meaning := sheet.meaning_at(index)) or has_meanings:
        lines = (Line(meaning=_clipped(meaning) or "–"), *lines)
    if shows_transliteration(sheet):
        lines = (Line(transliteration=transliterate(pointed_word(sheet, draft))), *lines)
    stem = form.stem_of(values) if form.scheme.segments else None
    return Cell(word.form, word.after, state, lines, stem, badge, tip.strip(), label=label)


def nearby_cell(words: Sequence[StoredWord], index: int, form: Form, author: str) -> Cell:
    """A word of another sentence. The person's own decision shows beneath it."""
    word, covering = words[index], _span_over(words, index, form, author)
    own = covering or word.annotation_by(author)
    if own is None:
        return Cell(word.form, word.after)
    state = WordState.ACCEPTED if own.is_settled else WordState.DRAFT
    label, scheme = _label(form, own.analysis), form.scheme
    if covering:
        return Cell(word.form, word.after, state, joined=True, label=label)
    caption = Line(scheme.abbreviate(scheme.caption, own.analysis[scheme.caption]))
    return Cell(word.form, word.after, state, (caption,), label=label)


def _span_over(
    words: Sequence[StoredWord], index: int, form: Form, author: str
) -> Annotation | None:
    """The author's annotation of an earlier word, if its span covers this one."""
    for start in range(max(index - LONGEST_SPAN, 0), index) if form.has_spans else ():
        if (own := words[start].annotation_by(author)) and start + own.length > index:
            return own
    return None


def _label(form: Form, values: Analysis) -> int | None:
    return label_number(form.scheme, values[form.scheme.caption])


def row_states(sheet: Worksheet, updated: Collection[str] = ()) -> dict[str, RowState]:
    draft, form = sheet.current, sheet.form
    values, links = draft.values, draft.links
    states = {}
    if form.scheme.target == "word" and not form.scheme.segments:
        states[HEADLINE] = RowState(draft.word.form)
    for row in (rows := sheet.rows()):
        if row == MEANING:
            states[row] = _meaning_state(sheet)
            continue
        value, note, stem, has_more = values[row], "", None, False
        options: list[tuple[str, str]] = []
        entry = sheet.entry_of(values, draft.entry) if row in (ENTRY, form.headword) else None
        if row == SEGMENTATION:
            value, stem = draft.vowels or draft.word.form, form.stem_of(values)
        elif row == LENGTH:
            span = sheet.drafts.words[sheet.index : sheet.index + draft.length]
            value = " ".join(word.form for word in span)
        elif row == ENTRY:
            value = entry.id if entry else ""
            options = [(each.id, _entry_text(each)) for each in sheet.entries_of(values)]
        elif row in form.texts:
            note = entry.gloss if entry and MEANING not in rows else ""
        else:
            offered = sheet.offered(row)
            has_more = len(offered) < len(form.scheme[row].values)
            options = [(each, each) for each in dict.fromkeys((*offered, value)) if each]
            options.append(("", NONE))
        states[row] = RowState(
            value,
            accepted=draft.is_fixed(row) or (row == ENTRY and bool(draft.entry)),
            is_current=row == sheet.row,
            link=_link_text(row, links[row]) if row in links else None,
            updated=any(name in updated for name in form.names_in(row)),
            options=tuple(options),
            has_more=has_more,
            note=note,
            stem=stem,
        )
    return states


def _entry_text(entry: EntrySummary) -> str:
    if entry.gloss and entry.warning:
        return f"{_clipped(entry.gloss)} ({entry.analysis['category']})"
    return _clipped(entry.gloss) or entry.label


def _meaning_state(sheet: Worksheet) -> RowState:
    draft, meaning = sheet.current, sheet.meaning_at(sheet.index)
    entry = sheet.entry_of(draft.values, draft.entry)
    note = entry.warning if entry else ""
    if entry and not draft.gloss and meaning != entry.gloss:
        note = "As you gave it last time"
    elif entry and not draft.gloss and not note and entry.source == later_words.SOURCE:
        note = f"From {entry.source}"
    return RowState(
        meaning,
        accepted=draft.gloss is not None,
        is_current=sheet.row == MEANING,
        options=tuple((each, each) for each in entry.meanings) if entry else (),
        note=note,
    )


def ranked_choices(sheet: Worksheet) -> list[RankedRow]:
    words = pointed_readings(sheet)
    return [_choice(sheet, *each) for each in zip(sheet.readings, words, strict=True)]


def _choice(sheet: Worksheet, reading: Reading, word: str) -> RankedRow:
    form, draft = sheet.form, sheet.current
    analysis, present = form.fill(draft.word.form, reading.analysis, {}), draft.values
    tags = [
        Tag(text, short, bool(name) and analysis[name] != present[name])
        for name, text, short in _tags(form, analysis)
    ]
    if not any(tag.differs for tag in tags):
        # Else nothing would show how this one differs from the fields.
        lacking = (f for f in form.fields if f.kind == "choice" and not analysis[f.name])
        absences = (f"no {f.label.lower()}" for f in lacking if present[f.name])
        tags += [Tag(text, text, True) for text in islice(absences, 1)]
    if form.has_spans:
        extent = f"({analysis[LENGTH]} words)" if analysis[LENGTH] != "1" else ""
        extent = extent if form.is_span(analysis) else "no span"
        tags.append(Tag(extent, extent, analysis[LENGTH] != present[LENGTH]))
    entry = sheet.entry_as(analysis)
    offered = entry and (entry.remembered or entry.gloss)
    meaning = sheet.meaning_at(sheet.index) if analysis == present else offered
    is_guess = reading.guessed and sheet.options.confidence and form.headword
    headword = analysis[form.headword or ""]
    headword_differs = any(analysis[name] != present[name] for name in form.texts)
    if headword and shows_vowels(sheet) and (headword_differs or not meaning):
        headword = pointed_headword(analysis, entry)
    return RankedRow(
        word=word if form.scheme.segments else "",
        stem=form.stem_of(analysis) if form.scheme.segments else None,
        transliteration=transliterate(word) if shows_transliteration(sheet) else "",
        headword=headword,
        headword_differs=headword_differs,
        tags=tuple(tags),
        meaning=meaning or ("a new headword" if is_guess else ""),
        summary=_summary(sheet, analysis, tags, meaning or headword),
        probability=reading.probability if sheet.options.confidence else None,
        is_present=analysis == present,
    )


def _summary(sheet: Worksheet, analysis: Analysis, tags: Sequence[Tag], name: str) -> str:
    """Another word is first known by its meaning, and then by the tags that differ from that."""
    form, present = sheet.form, sheet.current.values
    headword = form.headword or ""
    listed = (form.fill(sheet.current.word.form, r.analysis, {}) for r in sheet.readings)
    first = next(each for each in (present, *listed) if each[headword] == analysis[headword])
    name = name.partition(",")[0] if first is not present else ""
    if first is present:
        differing = [(tag.text, tag.short) for tag in tags if tag.differs]
    else:
        own = _tags(form, analysis)
        differing = [(text, short) for key, text, short in own if analysis[key] != first[key]]
    parts = [each for each in ((name, name), *differing) if each[1]]
    # At either end, a digit would run into the number of this reading or the next.
    ends = (0, len(parts) - 1)
    if summary := " ".join(
        text if short.isdigit() and at in ends else short for at, (text, short) in enumerate(parts)
    ):
        return summary
    is_cut_otherwise = any(analysis[each] != first[each] for each in form.scheme.segments)
    return "other prefix or suffix" if is_cut_otherwise else _headword(form, analysis) or "same"


def _word_state(sheet: Worksheet, index: int) -> WordState:
    draft = sheet.drafts[index]
    if draft.decided:
        return WordState.ACCEPTED
    if draft.fixed:
        return WordState.DRAFT
    return WordState.DOUBTFUL if sheet.is_doubtful(index) else WordState.SUGGESTED


@lru_cache(maxsize=256)
def _tags(form: Form, analysis: Analysis) -> tuple[tuple[str, str, str], ...]:
    """Each tag's field, value and abbreviation, with a dot between steps."""
    tags: list[tuple[str, str, str]] = []
    step = None
    for field in form.fields:
        if field.kind == "choice" and (value := analysis[field.name]):
            if step not in (None, field.step):
                tags.append(("", "·", "·"))
            step = field.step
            tags.append((field.name, value, form.scheme.abbreviate(field.name, value)))
    return tuple(tags)


@lru_cache(maxsize=256)
def _tip(form: Form, analysis: Analysis) -> str:
    return form.scheme.describe_tags(analysis)


@lru_cache(maxsize=256)
def _interlinear(form: Form, analysis: Analysis, pointed: str) -> tuple[Line, ...]:
    """The whole analysis, since the user accepts a run of words by reading it."""
    by_step: dict[str, list[str]] = {f.step: [] for f in form.fields if f.kind == "choice"}
    for name, _, short in _tags(form, analysis):
        if name and short:
            by_step[form.scheme[name].step].append(short)
    steps = [" ".join(tags) for tags in by_step.values()]
    main = " ".join(steps[:2]).strip()
    lines = [main] if len(main) <= _TAGS_A_LINE else steps[:2]
    lines += [f"+ {step}" for step in steps[2:] if step]
    headword = (Line(headword=_headword(form, analysis, pointed) or "–"),) if form.texts else ()
    return (*headword, *map(Line, lines))


def _headword(form: Form, analysis: Analysis, pointed: str = "") -> str:
    """With the root in brackets, unless it is the same. A number has none."""
    first, *others = [analysis[name] for name in form.texts] or [""]
    if first.isdigit():
        return first
    return " ".join(
        [pointed or first, *(f"({other or '–'})" for other in others if other != first)]
        * bool(first)
    )


def _link_text(row: str, part: dict[str, str]) -> str:
    if row == LENGTH:
        return f"{part[row] or 1} words"
    return " | ".join(value for value in part.values() if value)


def _clipped(gloss: str) -> str:
    """Whole meanings if one fits, since half a word tells nothing."""
    if len(gloss) <= _MEANING_LENGTH:
        return gloss
    whole = gloss[: _MEANING_LENGTH + 1].rpartition(",")[0]
    is_closed = whole and whole.count("(") == whole.count(")")
    return whole if is_closed else f"{gloss[: _MEANING_LENGTH - 1].rstrip(' ,;')}…"
