"""A project's tie to its provider: the address, the user's consent, and what awaits delivery."""

import json
from pathlib import Path

from nuhara.corpus.document import Document, Sentence
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.tokeniser import tokenise
from nuhara.corpus.importing import import_documents
from nuhara.corpus.providers.provider import Provider, ProviderItem
from nuhara.corpus.providers.xml_rpc import ProviderError, check_address
from nuhara.corpus.store.loading import load_sentence
from nuhara.corpus.store.precedence import held_by
from nuhara.corpus.store.progress_queries import lens_authors
from nuhara.corpus.store.settings import PROVIDER_ADDRESS, get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import find_sentence, sentences_after
from nuhara.files import replacing
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import with_length
from nuhara.places import settings_folder

_UNSENT = "provider.unsent"
LONGEST_ITEM = 2000
"""Words."""


def named_address(store: Store) -> str:
    """What the project asks for, which may be a stranger's wish. Empty if it has no provider."""
    with store.read() as db:
        address = get_setting(db, PROVIDER_ADDRESS, default="")
    return check_address(str(address)) if address else ""


def name_address(store: Store, address: str) -> None:
    with store.write() as db:
        set_setting(db, PROVIDER_ADDRESS, address and check_address(address))


def set_consent(store: Store, address: str, *, given: bool) -> None:
    """Kept on this computer, so that a project cannot arrive with it."""
    others = [each for each in _consents() if each != _consent(store, address)]
    with replacing(_consent_file()) as draft:
        draft.write_text(json.dumps(others + [_consent(store, address)] * given), encoding="utf-8")


def agreed_provider(store: Store) -> Provider | None:
    """The only way from a project to its provider."""
    address = named_address(store)
    return Provider(address, store.scheme) if _consent(store, address) in _consents() else None


def add_item(editor: Editor, provider: Provider, item: ProviderItem) -> int:
    """Store it as a text of one sentence, and return the text's id."""
    before, words = tokenise(item.text, editor.store.scheme)
    if not 0 < len(words) <= LONGEST_ITEM:
        raise ProviderError(provider.address, f"sent an item without 1 to {LONGEST_ITEM} words")
    document = Document(f"Item {item.id}", [Sentence(item.id, words)], before)
    (text_id,) = import_documents(editor, [document]).text_ids
    with editor.store.write() as db:
        (head,) = sentences_after(db, text_id, limit=1)
        set_setting(db, f"provider.item.{head.id}", item.id, editor.author)
    return text_id


def queue_finished(store: Store, author: str, sentence_id: int) -> bool:
    """Note a committed sentence for delivery. True if it is one of the provider's items."""
    with store.write() as db:
        unsent = get_setting(db, _UNSENT, author, [])
        # The first may be on its way already, as it was before this commit.
        if sentence_id not in unsent[1:]:
            set_setting(db, _UNSENT, [*unsent, sentence_id], author)
        return get_setting(db, f"provider.item.{sentence_id}", author) is not None


def deliver_finished(store: Store, author: str, provider: Provider) -> None:
    """Send what waits, oldest first. What a failure leaves is sent next time."""
    while True:
        with store.read() as db:
            if not (unsent := get_setting(db, _UNSENT, author, [])):
                return
            head = find_sentence(db, unsent[0])
            authors = lens_authors(db, author, head.text_id, head.position) if head else ()
            sentence = head and load_sentence(db, head, authors)
            item_id = get_setting(db, f"provider.item.{unsent[0]}", author, "")
        if sentence and author in sentence.committed_by:
            made = (held_by(word, author) for word in sentence.words)
            said = [
                with_length(store.scheme, a.analysis, a.length) if a else Analysis() for a in made
            ]
            provider.finish(author, item_id, [word.form for word in sentence.words], said)
        with store.write() as db:
            set_setting(db, _UNSENT, get_setting(db, _UNSENT, author, [])[1:], author)


def _consent(store: Store, address: str) -> list[object]:
    return [store.project_id, address]


def _consents() -> list[list[object]]:
    path = _consent_file()
    agreed: list[list[object]] = json.loads(path.read_bytes()) if path.exists() else []
    return agreed


def _consent_file() -> Path:
    return settings_folder() / "providers.json"
