"""Loading the heavy libraries while the user is still choosing a file."""

import threading

from situcrete.commands import all_jobs


def _rehearse() -> None:
    from situcrete.report.html import html_body

    job = all_jobs()["assess"]
    html_body(job.describe(job.execute(job.example_files(), job.example_options)))


WARM_UP = threading.Thread(target=_rehearse, daemon=True)


def await_warm_up() -> None:
    """Two threads that import one package can each find it half made."""
    if WARM_UP.is_alive():
        WARM_UP.join()
