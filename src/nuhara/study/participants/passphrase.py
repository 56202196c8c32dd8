"""The proctor's passphrase. It guards the window, and does not encrypt the file."""

import unicodedata
from pathlib import Path

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.study.design.locations import is_store
from nuhara.study.study import Study
from nuhara.study.tables import STUDY

SHORTEST = 6
_SETTING = "passphrase"


def has_passphrase(study: Study) -> bool:
    return bool(_stored(study))


def is_locked(path: Path) -> bool:
    """Whether the file, under whatever name, is a study that has a passphrase."""
    if not is_store(str(path)):
        return False
    with Store.open(path, kind=None) as store:
        return store.kind == STUDY and has_passphrase(Study(store))


def set_passphrase(study: Study, passphrase: str | None) -> None:
    """None removes it, and the window asks for a new one before it seats anyone."""
    if passphrase is not None and len(passphrase) < SHORTEST:
        raise NuharaError(f"That passphrase is too short. Use at least {SHORTEST} characters.")
    hashed = passphrase and PasswordHasher().hash(_normal(passphrase))
    with study.store.write() as db:
        set_setting(db, _SETTING, hashed)


def is_passphrase(study: Study, attempt: str) -> bool:
    try:
        return PasswordHasher().verify(_stored(study), _normal(attempt))
    except (VerificationError, InvalidHashError):
        return False


def _stored(study: Study) -> str:
    with study.store.read() as db:
        return str(get_setting(db, _SETTING) or "")


def _normal(passphrase: str) -> str:
    return unicodedata.normalize("NFKC", passphrase)
