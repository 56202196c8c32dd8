from tests.app.harness import open_shell, shell  # noqa: F401
