from tests.study.builders import plain_file, study  # noqa: F401
