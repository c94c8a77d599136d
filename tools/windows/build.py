"""Builds the Windows download, dist/situcrete-VERSION-windows.exe, on Linux.

python -m tools.windows.build

It needs the `download` extra, micromamba, and NSIS with its 64-bit stubs (Debian's or Ubuntu's `nsis`).
"""

import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw

from situcrete.core.version import __version__

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
DOWNLOAD = ROOT / "dist" / f"situcrete-{__version__}-windows.exe"
PYTHON = "3.11"  # 3.12 calls a function that Wine 8 lacks, so it could not be tested
EXTRAS = "boost,tdms"  # the download has no pip with which to add them later
_UNUSED = ("__pycache__", "ensurepip", "idlelib", "site-packages", "test", "tkinter", "turtledemo")
_UNUSED_LIBRARIES = ("_test*", "_tkinter*", "tcl*", "tk*")
_SHIP_THEIR_TESTS = ("matplotlib", "pandas", "scipy", "sklearn")
_TOOLS = ("micromamba", "makensis")


def build() -> Path:
    if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
        sys.exit(f"Install {' and '.join(missing)} first: see docs/windows.md")
    DOWNLOAD.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch)
        python = program / "python"
        add_python(python)
        packages = add_packages(python, EXTRAS)
        # These two name folders of the computer that builds.
        shutil.rmtree(packages / "bin")
        next(packages.glob("situcrete-*.dist-info/direct_url.json")).unlink()
        for package in _SHIP_THEIR_TESTS:
            for tests in list((packages / package).rglob("tests")):
                shutil.rmtree(tests, ignore_errors=True)
        run(sys.executable, "-m", "tools.site", packages / "situcrete" / "web" / "manual")
        add_command(program / "bin")
        add_icon(program / "situcrete.ico")
        shutil.copy(ROOT / "LICENSE", program / "LICENSE.txt")
        names = {"VERSION": __version__, "PROGRAM": program, "DOWNLOAD": DOWNLOAD}
        defines = [f"-D{name}={value}" for name, value in names.items()]
        run("makensis", "-V2", "-WX", *defines, HERE / "installer.nsi")
    return DOWNLOAD


def add_python(python: Path) -> None:
    """Lay out conda-forge's Python as python.org does, so that it needs no activation and no PATH."""
    with tempfile.TemporaryDirectory() as scratch:
        conda = Path(scratch) / "conda"
        source = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
        run("micromamba", "create", "--quiet", "--yes", "--prefix", conda, *source, f"python={PYTHON}")
        unused = shutil.ignore_patterns(*_UNUSED, *_UNUSED_LIBRARIES)
        for folder in ("Lib", "DLLs"):
            shutil.copytree(conda / folder, python / folder, ignore=unused)
        for file in (conda / "python.exe", *conda.glob("*.dll")):
            shutil.copy(file, python)
        for library in (conda / "Library" / "bin").glob("*.dll"):
            if not (python / library.name).exists() and not any(map(library.match, _UNUSED_LIBRARIES)):
                shutil.copy(library, python / "DLLs")
        for record in (conda / "conda-meta").glob("*.json"):
            package = json.loads(record.read_bytes())
            licences = Path(package["extracted_package_dir"]) / "info" / "licenses"
            if licences.is_dir():
                shutil.copytree(licences, python / "licences" / package["name"])


def add_packages(python: Path, extras: str) -> Path:
    """Install situcrete and what it needs. pip would choose the requirements for Linux, so uv does it."""
    packages = python / "Lib" / "site-packages"
    for_windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    fresh = ["--reinstall-package", "situcrete", "--link-mode", "copy"]
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet"]
    run(*uv, *for_windows, *fresh, "--target", packages, f"{ROOT}[{extras}]")
    return packages


def add_command(folder: Path) -> None:
    """Make situcrete.exe as pip would. A batch file would mangle the % and ^ in its arguments."""
    launcher = (files("distlib") / "t64.exe").read_bytes()
    # -I keeps out any other Python's packages and variables.
    interpreter = b"#!<launcher_dir>\\..\\python\\python.exe -I\r\n"
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.write(ROOT / "src" / "situcrete" / "__main__.py", "__main__.py")
    folder.mkdir()
    (folder / "situcrete.exe").write_bytes(launcher + interpreter + script.getvalue())


def add_icon(path: Path) -> None:
    """The page's icon.svg, eight times as large."""
    icon = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((0, 0, 255, 255), radius=48, fill="#0072b2")
    pulse = [(4, 16), (11, 16), (14, 7), (18, 25), (21, 13), (23, 16), (28, 16)]
    pen.line([(8 * x, 8 * y) for x, y in pulse], fill="white", width=19, joint="curve")
    icon.save(path)


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True, cwd=ROOT)


if __name__ == "__main__":
    download = build()
    print(f"Wrote {download} ({download.stat().st_size / 1e6:.0f} MB)")
