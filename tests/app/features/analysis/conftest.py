from dataclasses import replace

import pytest

from nuhara.analysis.timing.simulation import Scenario, simulate
from nuhara.study.timing_table import write_timings
from tests.app.harness import open_shell, shell  # noqa: F401

HOSTILE = "<script>=1+1</script>"


@pytest.fixture
def table(tmp_path):
    design = Scenario(3, 12, 48, 0, time_effects={"none": 0, "58": 0, "58+cp": 0, "90": -0.7})
    rows = [
        replace(row, annotator=row.annotator.replace("P01", HOSTILE), simulated=False)
        for row in simulate(design).rows
    ]
    write_timings(path := tmp_path / "timings.csv", rows)
    return path
