"""Whether an issued release still holds."""

from types import SimpleNamespace

import pytest

from situcrete.web.issuing import undone_releases
from situcrete.web.store import Issued


@pytest.mark.parametrize(
    ("released", "by_maturity", "strength", "maturity", "undone"),
    [
        (15, False, 15, None, False),
        (15, False, 12, None, True),
        (15, False, None, 400, True),
        (400, True, None, 400, False),
        (400, True, 15, None, True),
    ],
)
def test_only_a_reached_target_of_its_own_kind_upholds_a_release(
    released, by_maturity, strength, maturity, undone
):
    note = Issued("key", 1, "", "", "Bay 1", 1, "", "bay", released, by_maturity)
    lines = {"bay": {"targets": [{"status": "reached", "target": strength, "target_maturity": maturity}]}}
    assert undone_releases([note], SimpleNamespace(withdrawn=()), lines) == [note] * undone
