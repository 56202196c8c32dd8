"""Functions for child processes to run. Nothing here imports Qt."""

import hashlib
import os
import signal
import sys
import time

from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.morph.word_list import WordList


def identify(progress):
    progress("Looking", 0.5)
    return os.getpid(), "PySide6" in sys.modules


def refuse(progress):
    raise NuharaError("That will not do.")


def crash(progress):
    return 1 / 0


def vanish(progress):
    os._exit(3)


def unsendable(progress):
    return lambda: None


def write_slowly(path, progress):
    with replacing(path) as draft:
        draft.write_text("half")
        progress("Writing", 0.1)
        time.sleep(100)


def write_in_one_long_call(path, progress):
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(b"half")
        progress("Writing", 0.1)
        hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)  # Like a typesetter, it heeds no signal.


def linger_in_a_finalizer(path, progress):
    class Slow:
        def __del__(self):
            progress("Finalizing", 0.1)
            time.sleep(100)

    with replacing(path) as draft:
        draft.write_text("half")
        Slow()
        time.sleep(100)


def be_stopped_twice(path, progress):
    try:
        progress("Working", 0.1)
        time.sleep(100)
    finally:
        signal.raise_signal(signal.SIGTERM)
        path.write_text("tidied")


def empty_analyzer():
    return WordList([])


def broken_analyzer():
    raise NuharaError("That model is unreadable.")
