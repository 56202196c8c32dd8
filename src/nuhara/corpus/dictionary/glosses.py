"""The dictionary's meanings, as exports print them."""

from functools import cache, lru_cache
from itertools import repeat

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import DECIDING
from nuhara.corpus.document import CACHED_ANALYSES
from nuhara.corpus.formats.export_options import Gloss, Glosses
from nuhara.corpus.sources.catalogue import meaning_credits
from nuhara.corpus.store.store import Store
from nuhara.morph.analysis import Analysis

_RIVALS_SHOWN = 3


def glosses_of(store: Store | None) -> Glosses:
    """With no project, only the sources'. The dictionary is read when a meaning is asked for."""

    @cache
    def dictionary() -> Dictionary:
        if store is None:
            return Dictionary.installed()
        with store.read() as db:
            return Dictionary.load(db)

    @lru_cache(maxsize=CACHED_ANALYSES)
    def by_deciding(values: tuple[str, ...], key: str) -> Gloss:
        return gloss_of(dictionary(), Analysis.of(dict(zip(DECIDING, values, strict=True))), key)

    @lru_cache(maxsize=CACHED_ANALYSES)
    def look_up(analysis: Analysis, key: str, form: str = "") -> Gloss:
        if form:
            return gloss_of(dictionary(), analysis, key, form)
        return by_deciding(tuple(map(analysis.as_dict().get, DECIDING, repeat(""))), key)

    return Glosses(look_up, meaning_credits())


def gloss_of(dictionary: Dictionary, analysis: Analysis, key: str, form: str = "") -> Gloss:
    entries = dictionary.meant(analysis, key, form)
    if len(entries) == 1:
        entry, is_homograph = entries[0], len(dictionary.choices(analysis)) > 1
        meaning, gender = entry.meaning(analysis), dict(entry.tags).get("gender", "")
        return Gloss(meaning, entry.key, entry.vocalised, is_homograph, gender, entry.frequency)
    # Of four Simons, the reader needs to hear only "Simon".
    firsts = (first.split(" (")[0] for each in entries for first in each.meanings(analysis)[:1])
    meanings = list(dict.fromkeys(firsts))
    meaning = " / ".join(meanings[:_RIVALS_SHOWN] + ["…"] * (len(meanings) > _RIVALS_SHOWN))
    return Gloss(meaning, frequency=max((each.frequency for each in entries), default=0))
