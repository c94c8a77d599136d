"""Tests on Linux, under Wine: the download, and then the whole suite with Windows' Python.

python -m tools.windows.wine [PYTEST'S ARGUMENTS]

It needs what build.py needs, and Debian's wine, wine64, xvfb, xauth and gcc-mingw-w64-x86-64-win32.
What it sets up stays in ~/.cache/situcrete-wine: delete that folder when a requirement changes.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from tools.windows.build import HERE, ROOT, add_packages, add_python, build, run

# Outside the clone, because Wine links to the whole disk, and tools that search a folder would follow.
FOLDER = user_cache_path("situcrete-wine")
PREFIX, PYTHON = FOLDER / "prefix", FOLDER / "python"
EVERYTHING = ["tools/windows/test_download.py", "tests"]
_LEFT_BY_A_STOPPED_RUN = ("AppData/Local/Programs", "AppData/Local/situcrete", "Documents/situcrete examples")


def set_up() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    add_python(PYTHON)
    packages = add_packages(PYTHON, "test")
    # Dask hangs as it sets its clock by Wine's. The download does not have it either.
    shutil.rmtree(packages / "distributed")
    run("wine", "winecfg", "-v", "win10")
    # Wine links these to the real ones, where the installer would then put its shortcut.
    for folder in PREFIX.glob("drive_c/users/*/*"):
        if folder.is_symlink():
            folder.unlink()
            folder.mkdir()
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, HERE / "bcryptprimitives.c", "-ladvapi32")
    (FOLDER / "ready").touch()


def run_pytest(arguments: list[str]) -> int:
    on_a_screen = ["xvfb-run", "--auto-servernum"]  # the shortcut opens a window
    command = [*on_a_screen, "wine", PYTHON / "python.exe", "-u", "-m", "pytest", *arguments]
    environment = os.environ | {"PYTHONPATH": _on_drive_z(ROOT / "src")}
    # Under Wine, Python cannot start with a file as its input or output.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as process:
        for line in process.stdout:
            print(line.decode("cp1252", "replace").rstrip(), flush=True)
    return process.returncode


def _on_drive_z(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def main(arguments: list[str]) -> int:
    # NumPy needs Microsoft's C library. Wine's menu builder would write to the real home folder.
    overrides = "ucrtbase=n,b;winemenubuilder.exe,mscoree,mshtml="
    os.environ.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", WINEDLLOVERRIDES=overrides)
    if not arguments:
        build()
    try:
        if not (FOLDER / "ready").exists():
            set_up()
        for name in _LEFT_BY_A_STOPPED_RUN:
            for folder in PREFIX.glob(f"drive_c/users/*/{name}"):
                shutil.rmtree(folder)
        return run_pytest(arguments or EVERYTHING)
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)  # that of this prefix alone


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
