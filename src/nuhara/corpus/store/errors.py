"""What goes wrong with a database, in its user's terms."""

from sqlalchemy import Engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DataError, DBAPIError, InterfaceError, OperationalError

from nuhara.errors import NuharaError


class DamagedProjectError(NuharaError):
    """The file is unreadable, so a backup is worth offering."""

    def __init__(self, message: str, store_name: str = "") -> None:
        super().__init__(message)
        self.store_name = store_name


class MissingProjectError(NuharaError):
    """There is no such file, so a backup is worth offering."""


class ReadOnlyError(NuharaError):
    def __init__(self, path: object) -> None:
        super().__init__(f"{path}: {_SQLITE_CAUSES['SQLITE_READONLY']}. Earlier work is safe.")


class NotSavedError(NuharaError):
    def __init__(self, path: str, cause: BaseException, *, is_in_use: bool = False) -> None:
        reason, cure = (
            ("another program has it open", "Close it in that program")
            if is_in_use
            else (
                getattr(cause, "strerror", None) or cause,
                "Check that its disk is connected, and that both it and this computer's disk have "
                "room",
            )
        )
        super().__init__(
            f"{path} could not be written: {reason}. Your work is kept on this computer, and goes "
            f"into the file as soon as Nuhara has it open and can write it. {cure}."
        )


class ServerUnavailableError(NuharaError):
    """The same work may succeed later."""


class SignInError(NuharaError):
    """The server is there, and wants another name or password."""

    address = ""


class UnverifiedServerError(ServerUnavailableError, SignInError):
    """Signing in with other settings may cure it, and until then work waits on this computer."""


_NOT_PERMITTED = "42501"
_ROOT = "under Root certificate when you sign in, or as `?sslrootcert=FILE` in the address"
# libpq gives no codes for these, so they are known by its words.
_TLS_CAUSES = {
    "server does not support SSL": "it does not encrypt connections, so others could read your "
    "work on its way. Ask its administrator to turn on TLS. On a network that you trust, choose "
    "“Not encrypted” when you sign in, or add `?sslmode=disable` to the address",
    "certificate verify failed": "its certificate has expired, or comes from an authority that "
    "this computer does not know. Ask its administrator for a new one, or for the root "
    f"certificate, and name that file {_ROOT}",
    "does not match host name": "its certificate is for another name. Ask its administrator "
    "which name is on the certificate, and use that as the server's",
    "host name must be specified": "its certificate cannot be checked without the server's name. "
    "Put the name in the address",
    "root certificate file": f"the root certificate could not be read. Name a PEM file {_ROOT}",
}
_SQLITE_CAUSES = {
    "SQLITE_FULL": "the disk is full. Free some space and try again",
    "SQLITE_IOERR": "the disk could not be read or written. Check that it is connected and has "
    "free space, and try again",
    "SQLITE_READONLY": "the file or its folder is read-only. Copy it to a folder of your own, and "
    "open the copy",
    "SQLITE_CANTOPEN": "the file could not be opened. Check that its folder exists and is not "
    "read-only, or copy it to a folder of your own",
    "SQLITE_BUSY": "another program is writing to it. Let that finish, and try again",
}


@event.listens_for(Engine, "handle_error")
def _note_engine(context: ExceptionContext) -> None:
    if context.sqlalchemy_exception:
        vars(context.sqlalchemy_exception)["engine"] = context.engine


def came_from(error: DBAPIError, engine: Engine) -> bool:
    """While rows are copied, one database's error passes through the other's transaction too."""
    return vars(error).get("engine") is engine


def is_failed_write(error: DBAPIError) -> bool:
    return getattr(error.orig, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


def explain(error: DBAPIError, name: str) -> NuharaError | None:
    """The message for a fault of the surroundings, or None where the program itself is at fault."""
    code = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
    if code in _SQLITE_CAUSES:
        return NuharaError(f"{name}: {_SQLITE_CAUSES[code]}. Earlier work is safe.")
    if code == "SQLITE_NOTADB":
        return DamagedProjectError(
            f"{name} is not a Nuhara project, or its beginning is damaged. If it is a text, "
            "import it into a project. If it was a project, restore a backup.",
            name,
        )
    # Python's driver reports unreadable text itself, with no code.
    if str(error.orig).startswith("Could not decode to UTF-8"):
        return DamagedProjectError(
            f"{name} is damaged (unreadable text). Restore a backup of it.", name
        )
    if code == "SQLITE_CORRUPT":
        return DamagedProjectError(
            f"{name} is damaged ({error.orig}). Restore a backup of it.", name
        )
    return None if code else _explain_server(error, name)


def _explain_server(error: DBAPIError, name: str) -> NuharaError | None:
    reason = str(error.orig).strip().partition("\n")[0].rpartition("failed: ")[2]
    reason = reason.removeprefix("FATAL:").strip()
    if getattr(error.orig, "sqlstate", None) == _NOT_PERMITTED:
        return NuharaError(
            f"{name} does not let you do that ({reason}), so nothing was changed. Annotators "
            "change only their own work. Ask the project's lead."
        )
    if isinstance(error, DataError):
        return NuharaError(f"{name} cannot hold this: {reason}. Remove that, and try again.")
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    for sign, cause in _TLS_CAUSES.items():
        if sign in str(error.orig):
            unverified = UnverifiedServerError(f"Nuhara did not sign in to {name}: {cause}.")
            unverified.address = name
            return unverified
    if "password" in reason:
        refusal = SignInError(
            f"{name} asks for your password."
            if "no password supplied" in reason
            else f"{name} refused your sign-in ({reason}). Check your name and password."
        )
        refusal.address = name
        return refusal
    return ServerUnavailableError(
        f"{name} could not be reached ({reason}). Check the address and the network, and try again."
    )
