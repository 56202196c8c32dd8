"""How to get an analyzer, in a form that can be sent to a child process."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from uuid import UUID, uuid4

from nuhara.morph.analyzer import Analyzer
from nuhara.morph.dictionary_words import DictionaryWords


@dataclass(frozen=True)
class AnalyzerLoader:
    """Calling it loads the analyzer. Each process caches the latest one."""

    load: Callable[[], Analyzer] = field(compare=False)
    identity: UUID = field(default_factory=uuid4)

    def __call__(self) -> Analyzer:
        return _loaded(self)


@lru_cache(maxsize=1)
def _loaded(loader: AnalyzerLoader) -> Analyzer:
    return loader.load()


def shipped_analyzer() -> Analyzer:
    from nuhara.morph.model_file import load_model

    return load_model()


def analyzer_with_lexemes(load: Callable[[], Analyzer], words: DictionaryWords) -> Analyzer:
    from nuhara.morph.any_model import with_lexemes

    return with_lexemes(load(), words)


def project_analyzer(location: str, author: str) -> Analyzer:
    from nuhara.corpus.store.store import Store
    from nuhara.learning.retraining import model_in_use

    with Store.open(location) as store:
        return model_in_use(store, author)
