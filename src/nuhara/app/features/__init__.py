"""One folder for each feature. Its `install.py` has `install(shell)`, which adds views and actions.

Features are installed, and so appear in the menus, in the order of their names. An `install.py` may
set `ORDER` below 0 to come earlier, or above 0 to come later.
"""
