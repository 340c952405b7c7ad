"""The association test, with its controls."""

from w2v_studio.analysis.scales.association import measure_association
from w2v_studio.embedding.scale import Scale
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits.exhibit import Exhibit, Listing
from w2v_studio.teaching.lab import Lab

_FURTHER_RUNS = 2


def association(lab: Lab, *, run: str, low: str, high: str, first: str, second: str) -> Exhibit:
    """Test whether the `first` words lean further from `low` to `high` than the `second` do."""
    trial = lab.trial(run)
    rule = trial.space.vocabulary.rule
    low_end, high_end, *sets = (tuple(dict.fromkeys(lab.cut(rule, each))) for each in (low, high, first, second))
    seeds = range(lab.seed + 1, lab.seed + 1 + _FURTHER_RUNS) if trial.trained_on else ()
    further = [lab.trial(run, seed=seed).space for seed in seeds]
    found = measure_association(trial.space, Scale("", low_end, high_end), sets[0], sets[1], further)
    rows = [(tr("Effect"), f"{found.effect:z.2f}"), ("p", f"{found.p:.2g}")]
    for title, ends in ((tr("Words as frequent"), found.by_frequency), (tr("Other seeds"), found.over_runs)):
        if ends:
            rows.append((title, tr("{low:z.2f} to {high:z.2f}", low=ends[0], high=ends[1])))
    return Exhibit(trial.title, Listing((tr("Test"), tr("Result")), rows), found.describe())
