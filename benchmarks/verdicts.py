"""Does a mishap in a file ever make a verdict more favourable, and is a healthy file ever stopped?

python -m benchmarks.verdicts [--jobs N] [--seed N] [--only FAMILY] [--mishap WORDS] [--keep FOLDER]

The method and the figures are in docs/benchmarks/verdicts.md. To add a mishap, add one decorated function
in benchmarks/simulated.
"""

import argparse
import json
import math
import random
import re
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

import situcrete
from benchmarks.simulated.freeze_thaw import FREEZE_THAW
from benchmarks.simulated.jobs import Mishap, NoVerdictError
from benchmarks.simulated.pour_mishaps import POURS
from benchmarks.simulated.survey_mishaps import CORE_SETS, SURVEYS
from situcrete.core.settings import Settings, options_of

FAMILIES = [POURS, SURVEYS, CORE_SETS, FREEZE_THAW]
MISHAPS_PER_JOB = 3
MOST_COMBINATIONS = 8
REPEATED = {name for name, option in options_of(Settings).items() if option.separator == "\n"}
FAVOURED, SLIGHTLY, NO_BETTER = "more favourable", "within tolerance", "no better"
ANSWERED, STOPPED, CRASHED = "answered", "stopped", "crashed"


@dataclass(frozen=True)
class Trial:
    """One run: of a clean job, if `mishap` is None. `above_truth` has an entry for each clean verdict."""

    family: str
    number: int
    mishap: Mishap | None
    outcome: str
    detail: str
    above_truth: tuple = ()
    one_round: bool | None = None
    dead_ends: tuple = ()


def attempt(family, job, folder):
    """The outcome, and the verdicts or the error that there is in their place."""
    for path in [*folder.glob("*.csv"), *folder.glob("*.xlsx")]:
        path.unlink()
    return judged(
        family, {name: sheet.write(folder / name) for name, sheet in job.sheets.items()}, job.options
    )


def judged(family, paths, options):
    try:
        return ANSWERED, family.judge(paths, options)
    except (situcrete.InputError, NoVerdictError) as error:
        error.again = lambda answers: judged(family, paths, with_answers(options, answers))
        return STOPPED, error
    except Exception as error:
        return CRASHED, repr(error)


def with_answers(options, answers):
    options = dict(options)
    for answer in answers:
        earlier = options.get(answer.setting) if answer.setting in REPEATED else None
        options[answer.setting] = f"{earlier}\n{answer.value}" if earlier else answer.value
    return options


def follow_up(error):
    """Whether one round of answers can end the questions, if there are any; and each dead end.

    An answer is a dead end if it is refused, or brings its own question back.
    """
    questions = getattr(error, "notices", ())
    offered = [[answer for answer in question.answers if not answer.example] for question in questions]
    dead_ends = []
    for question, answers in zip(questions, offered, strict=True):
        for answer in answers:
            outcome, result = error.again([answer])
            again = getattr(result, "notices", ())
            refused = any(notice.text.startswith(f"`{answer.setting}`") for notice in again)
            if outcome == CRASHED or refused or question in again:
                dead_ends.append(f"{answer.setting}={answer.value}: {result}")
    rounds = islice(product(*offered), MOST_COMBINATIONS) if questions else ()
    settled = any(not isinstance(error.again(answers)[1], situcrete.InputError) for answers in rounds)
    return settled if questions else None, tuple(dead_ends)


def compare(family, clean, other):
    margin = max(family.margin(clean, other, name) for name in clean)
    return FAVOURED if margin > family.tolerance else SLIGHTLY if margin > 1e-6 else NO_BETTER


def trials(family, jobs, seed, folder, words=""):
    """Each job clean, and then with each of the mishaps that suit it and have been tried least."""
    tried = Counter()
    for number in range(jobs):
        job = family.make(random.Random(f"{seed} {family.name} {number}"))
        outcome, clean = attempt(family, job, folder)
        if outcome == ANSWERED and any(math.isnan(clean.get(name, math.nan)) for name in job.truth):
            outcome, clean = STOPPED, f"a verdict is missing from {clean}"
        above = ()
        if outcome == ANSWERED:
            above = tuple(
                family.margin(job.truth, clean, name) > family.tolerance
                for name in job.truth
                if name != "share"
            )
        yield (
            job,
            Trial(family.name, number, None, outcome, f"{job.facts.kind}: {clean}", above, *follow_up(clean)),
        )
        if outcome != ANSWERED:
            continue
        suited = [mishap for mishap in family.mishaps if words in mishap.name and mishap.suits(job)]
        for mishap in sorted(suited, key=tried.__getitem__)[:MISHAPS_PER_JOB]:
            tried[mishap] += 1
            spoiled = job.copy()
            mishap.befall(spoiled, random.Random(f"{seed} {mishap.name} {number}"))
            outcome, other = attempt(family, spoiled, folder)
            if outcome == ANSWERED:
                outcome = compare(family, clean, other)
            yield (
                spoiled,
                Trial(
                    family.name, number, mishap, outcome, f"{other}; clean: {clean}", (), *follow_up(other)
                ),
            )


def run(jobs, seed=0, families=FAMILIES, words="", keep=None):
    """Every trial. The files of those that went wrong are copied to `keep`."""
    done = []
    with tempfile.TemporaryDirectory() as folder:
        for family in families:
            for job, trial in trials(family, jobs, seed, Path(folder), words):
                done.append(trial)
                if keep and went_wrong(trial):
                    _keep(job, trial, Path(folder), keep)
    return done


def went_wrong(trial):
    if trial.dead_ends:
        return True
    if trial.mishap is None:
        return trial.outcome != ANSWERED
    return trial.outcome == CRASHED or (trial.outcome == FAVOURED and not trial.mishap.traceless)


def _keep(job, trial, folder, keep):
    kind = re.sub(r"\W+", "-", trial.mishap.name if trial.mishap else "healthy")
    kept = shutil.copytree(folder, keep / trial.family / f"{kind}-{trial.number}", dirs_exist_ok=True)
    about = {
        "options": job.options,
        "outcome": trial.outcome,
        "detail": trial.detail,
        "dead ends": trial.dead_ends,
    }
    (kept / "about.json").write_text(json.dumps(about, ensure_ascii=False), encoding="utf-8")


def _share(flags):
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)} ({100 * sum(flags) / max(len(flags), 1):.1f} %)"


def _row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |")


def report(done):
    families, mishaps = defaultdict(list), defaultdict(Counter)
    for trial in done:
        families[trial.family].append(trial)
        if trial.mishap:
            name = trial.mishap.name + (" (traceless)" if trial.mishap.traceless else "")
            mishaps[trial.family, name][trial.outcome] += 1
    outcomes = [FAVOURED, SLIGHTLY, NO_BETTER, STOPPED, CRASHED]
    _row("jobs", "mishap", "files", *outcomes)
    for names, counts in mishaps.items():
        _row(*names, counts.total(), *(counts[outcome] for outcome in outcomes))
    print()
    _row("jobs", FAVOURED, "the same, traceless", "healthy files stopped", "clean verdicts above the truth")
    for name, some in [*families.items(), ("all", done)]:
        spoiled, healthy = [t for t in some if t.mishap], [t for t in some if not t.mishap]
        _row(
            name,
            _share(t.outcome == FAVOURED for t in spoiled if not t.mishap.traceless),
            _share(t.outcome == FAVOURED for t in spoiled if t.mishap.traceless),
            _share(t.outcome != ANSWERED for t in healthy),
            _share(above for t in healthy for above in t.above_truth),
        )
    asked = [trial for trial in done if not trial.mishap and trial.one_round is not None]
    print(f"\nHealthy files asked, that one round settles: {_share(trial.one_round for trial in asked)}")
    print(f"Answers that lead nowhere: {sum(len(trial.dead_ends) for trial in done)}")
    print(f"Crashes: {sum(trial.outcome == CRASHED for trial in done)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jobs", type=int, default=300, help="clean jobs of each family")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=[family.name for family in FAMILIES])
    parser.add_argument("--mishap", default="", help="only mishaps with these words in their name")
    parser.add_argument("--keep", type=Path, help="a folder for the files that went wrong")
    given = parser.parse_args()
    families = [family for family in FAMILIES if given.only in (None, family.name)]
    report(run(given.jobs, given.seed, families, given.mishap, given.keep))
    print(f"CPU time: {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
