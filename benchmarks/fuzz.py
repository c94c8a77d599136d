"""Damage each job's example files at random, and list whatever fails with anything but InputError.

python -m benchmarks.fuzz [SECONDS] [COMMAND ...]
"""

import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from situcrete import InputError
from situcrete.commands import all_jobs
from situcrete.files.disk import linked_path
from situcrete.jobs.job import EXAMPLES, Job
from situcrete.report.output import json_text

CELLS = [
    *(
        "",
        "0",
        "-1",
        "1",
        "1e308",
        "1e-300",
        "-0",
        "nan",
        "n/a",
        "x",
        "1,5",
        '"',
        "٣",
        "²",
        "\x00",
        "=A1",
        "yes",
    ),
    *(
        "2026-02-30",
        "13/13/2026 25:00",
        "1900-01-01",
        "9999-12-31 23:59",
        "12:00",
        "(mm)",
        "((",
        "5 psi",
        "9" * 400,
    ),
]
VALUES = [None, "", "x", 0, -1, 1e308, [], {}, [[]], True, "a^", 10**400]


def damage_text(text: str, chance: random.Random) -> str:
    rows = [line.split(",") for line in text.splitlines()]
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randrange(min(len(rows), chance.choice([3, 10**6])))
        column, cell = chance.randrange(len(rows[at])), chance.choice(CELLS)
        match chance.randrange(8):
            case 0:
                rows = rows[: chance.randint(1, 8)]
            case 1:
                rows.insert(chance.randrange(len(rows)), list(rows[at]))
            case 2:
                rows = [row[:column] + row[column + 1 :] or [""] for row in rows]
            case 3:
                fill = chance.choice([cell, rows[-1][min(column, len(rows[-1]) - 1)]])
                rows[2:] = [[*row[:column], fill, *row[column + 1 :]] for row in rows[2:]]
            case 4:
                rows[at][column] += cell
            case _:
                rows[at][column] = cell
    return "\n".join(map(",".join, rows))


def damage_json(content: object, chance: random.Random, depth: int = 0) -> object:
    if not isinstance(content, dict | list) or not content or (depth and chance.random() < 0.25):
        return chance.choice(VALUES)
    at = chance.choice(list(content)) if isinstance(content, dict) else chance.randrange(len(content))
    if chance.random() < 0.15:
        del content[at]
    else:
        content[at] = damage_json(content[at], chance, depth + 1)
    return content


def damage(path: Path, chance: random.Random) -> bytes:
    data = path.read_bytes()
    if path.suffix == ".json":
        return json.dumps(damage_json(json.loads(data), chance)).encode()
    if path.suffix == ".csv":
        return damage_text(data.decode(), chance).encode()
    start = bytearray(data[: chance.choice([len(data), chance.randint(1, 200)])])
    start[chance.randrange(min(60, len(start)))] = chance.randrange(256)
    return bytes(start)


def trial(job: Job, folder: Path, seed: int) -> str | None:
    """Run `job` with one damaged file from `folder`, a copy of the examples. Returns the failure, if any."""
    chance = random.Random(seed)
    files = {taken.name: folder / taken.example for taken in job.inputs if taken.example}
    victim = chance.choice(list(files.values()))
    records = re.findall(r"[\w/-]+/[\w-]+\.(?:csv|wav)", victim.read_text(encoding="utf-8"))
    if records and chance.random() < 0.6:
        victim = linked_path(victim, chance.choice(records))
    whole = victim.read_bytes()
    victim.write_bytes(damage(victim, chance))
    given = {
        taken.name: (files[taken.name],) if taken.many else files[taken.name]
        for taken in job.inputs
        if taken.example
    }
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            result = job.execute(given, job.example_options)
            job.describe(result)
            json.loads(json_text(result))
    except InputError:
        pass
    except Exception as error:
        ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "situcrete" in frame.filename]
        place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else ""
        return f"{type(error).__name__} at {place}: {str(error)[:90]}"
    finally:
        victim.write_bytes(whole)
    return None


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 10
    jobs = [
        job
        for job in all_jobs().values()
        if job.example_files() and job.command in (sys.argv[2:] or all_jobs())
    ]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(EXAMPLES, Path(scratch, "examples")))
        for job in jobs:
            end, seed, failures = time.monotonic() + seconds, 0, {}
            while time.monotonic() < end:
                seed += 1
                if failure := trial(job, folder, seed):
                    failures.setdefault(failure.split(": ")[0], f"  seed {seed}: {failure}")
            print(
                f"{job.command}: {seed} trials, {len(failures)} kinds of failure",
                *failures.values(),
                sep="\n",
            )


if __name__ == "__main__":
    main()
