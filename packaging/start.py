"""Where the self-contained application begins, and each of its child processes too."""

import os
import sys

from nuhara.app.cli import main

if sys.platform == "linux":
    # A browser or file manager that Nuhara starts must load the system's libraries, not ours.
    # Nuhara's own children then set their library path up afresh.
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

# The Windows program without a console has no streams, and libraries write to them all the same.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

sys.exit(main())
