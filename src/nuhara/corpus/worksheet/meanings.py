"""Which entry and which meaning a word has, and how they follow a person's choices."""

from collections.abc import Sequence
from dataclasses import replace

from nuhara.corpus.records import WordGloss, one_line
from nuhara.corpus.worksheet.draft import Draft
from nuhara.corpus.worksheet.form import EntryLookup, EntrySummary
from nuhara.morph.analysis import Analysis
from nuhara.morph.headword_vowels import closest_by_vowels

_HEADWORD, _CATEGORY, _CONJUGATION = "headword", "category", "conjugation"


class Meanings:
    def __init__(self, lookup: EntryLookup | None) -> None:
        self._lookup = lookup

    def entries_of(self, analysis: Analysis) -> Sequence[EntrySummary]:
        return self._lookup(analysis) if self._lookup else ()

    def entry_of(self, analysis: Analysis, chosen: str = "", form: str = "") -> EntrySummary | None:
        """The chosen one, or else the likeliest that fits the vowels of `form`."""
        entries = self.entries_of(analysis)
        if found := [each for each in entries if each.id == chosen]:
            return found[0]
        fitting = [each for each in entries if each.fits and each.gloss and not each.warning]
        if len(fitting) > 1:
            closest = closest_by_vowels(form, analysis, tuple(each.label for each in fitting))
            if len(closest) < len(fitting):
                return fitting[closest[0]]
        return next(iter(entries), None)

    def homograph(self, analysis: Analysis | None, chosen: str = "") -> str:
        """How the entry is spelled, if others have the same letters."""
        if analysis is None or len(self.entries_of(analysis)) < 2:
            return ""
        entry = self.entry_of(analysis, chosen)
        return entry.label if entry else ""

    def entry_at(self, draft: Draft) -> EntrySummary | None:
        return self.entry_of(draft.values, draft.entry, draft.vowels or draft.word.form)

    def shown(self, draft: Draft) -> str:
        """The person's own, or until they decide the one that they gave last, or the entry's."""
        if draft.gloss:
            return draft.gloss.text
        entry = self.entry_at(draft)
        if entry is None:
            return ""
        return entry.gloss if draft.is_own_decision else entry.remembered or entry.gloss

    def key_for(self, draft: Draft, reading: Analysis) -> str:
        """The word's entry holds for another reading only if that has the entry's tags."""
        chosen = (each for each in self.entries_of(reading) if each.id == draft.entry)
        holds = reading == draft.values or any(each.fits and not each.warning for each in chosen)
        return draft.entry if holds else ""

    def choosing_entry(self, draft: Draft, key: str) -> Draft:
        """The word takes the entry's root, category and gender too."""
        form, entry = draft.form, self.entry_of(draft.values, key)
        choices = form.part(draft.values, form.headword or "")
        for name, value in entry.analysis.pairs if entry else ():
            values = form.scheme[name].values if name in form.names else None
            if values is not None and (value in values or not values):
                choices[name] = value
        return replace(draft.choosing(choices), entry=key)

    def choosing_meaning(self, draft: Draft, text: str) -> Draft:
        """One that was offered holds the word to the headword and conjugation that have it."""
        if not (text := one_line(text)):
            return replace(draft, gloss=None)
        entry = self.entry_at(draft)
        is_typed = entry is None or text not in entry.meanings
        if draft.gloss and draft.gloss.text == text:
            return draft
        if entry and not is_typed:
            held = {name: v for name, v in draft.values.pairs if name in (_HEADWORD, _CONJUGATION)}
            draft = draft.choosing(held, may_decide=False)
            if len(self.entries_of(draft.values)) > 1 and not draft.is_published:
                draft = replace(draft, entry=entry.id)
        return replace(draft, gloss=WordGloss(text, *self._sense(draft), typed=is_typed))

    def with_entry(self, old: Draft, new: Draft) -> Draft:
        """Among homographs, accepting a word accepts the entry whose meaning was shown."""
        entries = self.entries_of(new.values)
        if entries and new.fixed and old.values[_CATEGORY] != new.values[_CATEGORY]:
            new = replace(new, entry=self._key_in_new_category(old, new, entries))
        if new.is_own_decision and len(entries) > 1:
            entry = self.entry_at(new)
            return replace(new, entry=entry.id) if entry else new
        return new

    def with_gloss(self, old: Draft, new: Draft) -> Draft:
        """A typed meaning stays with its word, and an offered one only with its entry.

        Accepting a word accepts the remembered meaning that was shown.
        """
        if (entry := self.entry_at(new)) is None:
            return new
        sense, gloss = self._sense(new), new.gloss
        has_moved = sense != self._sense(old)
        if gloss and gloss.typed:
            return replace(new, gloss=WordGloss(gloss.text, *sense, typed=True))
        if gloss and (gloss is not old.gloss or not has_moved):
            return new
        is_accepted = new.is_own_decision and (has_moved or not old.is_own_decision)
        if is_accepted and entry.remembered not in ("", entry.gloss):
            return replace(new, gloss=WordGloss(entry.remembered, *sense))
        return replace(new, gloss=None) if gloss else new

    def _key_in_new_category(self, old: Draft, new: Draft, entries: Sequence[EntrySummary]) -> str:
        """The old entry stays if the new category has none with a meaning."""
        if new.entry != old.entry and new.entry:
            return new.entry
        before = self.entry_at(old)
        is_offered = before is not None and any(each.id == before.id for each in entries)
        return before.id if before and is_offered and before.gloss and not entries[0].gloss else ""

    def _sense(self, draft: Draft) -> tuple[str, str, str]:
        entry = self.entry_at(draft)
        return draft.values[_HEADWORD], entry.id if entry else "", draft.values[_CONJUGATION]
