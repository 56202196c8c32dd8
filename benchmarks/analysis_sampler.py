"""The published word model on 1,537 simulated words: Nuhara's sampler beside plain PyMC.

The measure is the least effective sample size among all the parameters, by ArviZ for both, over
the processor time spent sampling. PyMC's imports and compilation are shown, but not counted.
With --nuts, PyMC's own sampler runs too; it needs a C compiler and several minutes.
"""

import sys
import time

import numpy as np

from benchmarks.common import print_table
from benchmarks.plain_pymc import word_model
from nuhara.analysis.bayes.diagnostics import monitored
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.models import additive_model
from nuhara.analysis.timing.simulation import Scenario, simulate


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def main() -> None:
    import arviz
    import nutpie
    import pymc

    rows = simulate(Scenario(seconds=90), seed=11).rows
    posterior, seconds = timed(lambda: fit(additive_model(Timings(rows))))
    runs = {"Nuhara": (arviz.convert_to_dataset(monitored(posterior)), 0.0, seconds)}
    model = word_model(rows)
    compiled, compiling = timed(lambda: nutpie.compile_pymc_model(model))
    trace, seconds = timed(lambda: nutpie.sample(compiled, chains=4, seed=1, progress_bar=False))
    runs["Plain PyMC, nutpie"] = (trace.posterior, compiling, seconds)
    if "--nuts" in sys.argv:
        trace, seconds = timed(lambda: pymc.sample(model=model, chains=2, cores=1, random_seed=1))
        sampling = trace.posterior.sampling_time
        runs["Plain PyMC, its own NUTS"] = (trace.posterior, seconds - sampling, sampling)
    table, rates = [], []
    for name, (draws, compiling, seconds) in runs.items():
        effective = min(float(np.min(each.values)) for each in arviz.ess(draws).values())
        rates.append(effective / seconds)
        table.append([name, compiling, f"{seconds:.3f}", round(effective), round(rates[-1])])
        table[-1].append(round(rates[0] / rates[-1]))
    header = [
        "Sampler",
        "Compile (s)",
        "Sample (s)",
        "Effective draws",
        "A second",
        "Nuhara's lead",
    ]
    print_table(header, table)


if __name__ == "__main__":
    main()
