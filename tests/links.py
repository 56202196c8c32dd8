from contextlib import suppress

import pytest


def link(path, target):
    """Make a symbolic link, or skip the test."""
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=(path.parent / target).is_dir())
    if not path.is_symlink():
        pytest.skip("Wine makes no symbolic links, and Windows none for most users")
