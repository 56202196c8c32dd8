"""The dictionary's meanings, for exports that print them."""

from functools import cache

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.formats.export_options import Gloss, Glosses
from nuhara.corpus.sources.catalogue import meaning_credits
from nuhara.corpus.store.store import Store
from nuhara.morph.analysis import Analysis

_RIVALS_SHOWN = 3


def glosses_of(store: Store) -> Glosses:
    """The dictionary is read only if a meaning is asked for."""

    @cache
    def dictionary() -> Dictionary:
        with store.read() as db:
            return Dictionary.load(db)

    @cache
    def look_up(analysis: Analysis, key: str) -> Gloss:
        entries = dictionary().meant(analysis, key)
        if len(entries) == 1:
            return Gloss(entries[0].meaning(analysis), entries[0].key, entries[0].vocalised)
        # Of four Simons, the reader needs to hear only "Simon".
        firsts = (each.meanings(analysis)[0].split(" (")[0] for each in entries)
        meanings = list(dict.fromkeys(filter(None, firsts)))
        return Gloss(" / ".join(meanings[:_RIVALS_SHOWN] + ["…"] * (len(meanings) > _RIVALS_SHOWN)))

    return Glosses(look_up, meaning_credits())
