"""Builds the manual as a site that is read and searched offline, from index.html.

    python -m tools.site FOLDER

It needs the `docs` extra. A link to a page or a heading that does not exist fails the build.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.application import Sphinx

from situcrete import __version__

ROOT = Path(__file__).parents[1]
ROW_OF_LINKS = re.compile(r"^\| ([^|]+) \| (\[.*) \|$", re.MULTILINE)
SETTINGS = {
    "project": "situcrete",
    "release": __version__,
    "html_title": f"situcrete {__version__}",
    "extensions": ["myst_parser"],
    "root_doc": "README",
    "include_patterns": ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs/**", "examples/README.md"],
    "exclude_patterns": [".*", "benchmarks", "dist", "src", "tests"],
    "myst_heading_anchors": 3,
    "smartquotes": False,  # they would turn an option's two hyphens into a dash
    "html_theme": "furo",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # a browser lets no page on disk fetch another
    "html_use_index": False,
}


def add_contents(app, page, source):
    """The side bar is the README's table of pages. A folder's own README lists the rest."""
    if page == "README":
        rows = ROW_OF_LINKS.findall(source[0].partition("\n## Manual")[2])
        source[0] += "".join(_contents(links, f":caption: {part}\n") for part, links in rows)
    elif page.endswith("/README"):
        source[0] += _contents(" ".join(re.findall(r"\]\([\w-]+\.md\)", source[0])))


def _contents(links, caption=""):
    pages = dict.fromkeys(re.findall(r"\]\(([^)#]+)\.md\)", links))
    return f"\n```{{toctree}}\n:hidden:\n{caption}\n" + "\n".join(pages) + "\n```\n"


def build(folder):
    """Whether the site was built with no warning."""
    with tempfile.TemporaryDirectory() as cache:
        app = Sphinx(
            ROOT,
            None,
            folder,
            cache,
            "html",
            SETTINGS,
            status=None,
            warningiserror=True,
            parallel=os.cpu_count(),
        )
        app.connect("source-read", add_contents)
        app.build()
    shutil.copy(folder / "README.html", folder / "index.html")
    return app.statuscode == 0


if __name__ == "__main__":
    sys.exit(0 if build(Path(sys.argv[1])) else 1)
