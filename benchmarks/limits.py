"""A file past each limit of size is refused quickly, under a cap on memory and time.

python -m benchmarks.limits      (needs Linux, for the cap)
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
import wave
import zipfile
from pathlib import Path

import openpyxl

from situcrete.files import disk, workbook
from situcrete.modulus.record import MOST_SAMPLES

MEMORY_CAP = 1_500_000_000  # bytes of address space
TIME_CAP = 20  # seconds


def large_file(path):
    with path.open("wb") as stream:
        stream.truncate(disk.LARGEST_FILE + 1)


def many_rows(path):
    path.write_text("location,rebound\n" + "A,30\n" * workbook.MOST_ROWS)


def many_columns(path):
    path.write_text("rebound," * (workbook.MOST_COLUMNS + 1) + "\n" + "30," * (workbook.MOST_COLUMNS + 1))


def many_cells(path):
    path.write_text(
        "location" + ",rebound" * 999 + "\n" + ("A" + ",3" * 999 + "\n") * (workbook.MOST_CELLS // 990)
    )


def packed_workbook(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/big.xml", "w") as member,
    ):
        for _ in range(workbook.LARGEST_UNPACKED_WORKBOOK // 10**6 + 1):
            member.write(b" " * 10**6)


def far_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "location", "stray"
    book.save(path)


def many_samples(path):
    path.write_text(
        "specimen,length (mm),diameter (mm),mass (kg),longitudinal record\nA,300,150,12.7,tap.wav\n"
    )
    with wave.open(str(path.with_name("tap.wav")), "wb") as sound:
        sound.setparams((1, 2, 48_000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * MOST_SAMPLES + 2))


CASES = [
    *((write, "assess", "table.csv") for write in (large_file, many_rows, many_columns, many_cells)),
    *((write, "assess", "table.xlsx") for write in (packed_workbook, far_cell)),
    (many_samples, "modulus", "table.csv"),
]


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def main():
    for write, command, name in CASES:
        with tempfile.TemporaryDirectory() as folder:
            write(Path(folder, name))
            start = time.perf_counter()
            done = subprocess.run(
                [sys.executable, "-m", "situcrete", command, name],
                cwd=folder,
                capture_output=True,
                text=True,
                timeout=TIME_CAP,
                preexec_fn=cap_memory,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
            said = [line.strip() for line in (done.stderr + done.stdout).splitlines() if "limit" in line]
            print(
                f"{write.__name__}: {time.perf_counter() - start:.1f} s, exit {done.returncode}:", *said[:1]
            )


if __name__ == "__main__":
    main()
