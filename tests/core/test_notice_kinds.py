"""conftest.py checks every notice against the list. This checks the list against the source."""

from pathlib import Path

import situcrete
from situcrete.core.notice_kinds import NOTICE_KINDS


def test_every_listed_kind_is_given_somewhere_and_is_listed_once():
    files = [path for path in Path(situcrete.__file__).parent.rglob("*.py") if path.stem != "notice_kinds"]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    source += source.replace("_", "-").replace(
        " ", "-"
    )  # some codes are made from a column's or a fault's name
    codes = [code for kinds in NOTICE_KINDS.values() for code in kinds]
    assert [code for code in codes if f'"{code}"' not in source] == []
    assert len(set(codes)) == len(codes)
