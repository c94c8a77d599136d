"""What every job returns."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self

import pandas as pd

from situcrete.files.disk import FilePath, check_targets, make_folder, write_whole
from situcrete.files.saved import document_bytes
from situcrete.report.blocks import Report, View
from situcrete.report.findings import Findings
from situcrete.report.formats import report_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Maker(Protocol):
    """What a result needs of the job that made it."""

    @property
    def saves(self) -> str: ...

    @property
    def notes(self) -> bool: ...

    def describe(self, result: "Result", view: View = "full") -> Report: ...


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(Findings):
    """A job's answer, in MPa, GPa (moduli), m/s, Hz, °C and days. `settings` holds the options in force.

    The examples below run after `import situcrete`, in a folder that `situcrete examples` has filled.
    """

    input_paths: tuple[Path, ...] = ()
    job: Maker | None = None
    # Reports match rows by name, so they are written from the result whose names are all text.
    with_text_names: "Result | None" = None

    def with_given_names(self) -> Self:
        """Names that a DataFrame gave as integers, as integers again, so that the tables join back to it."""
        numbered = [name for source in self.sources for name in source.numbered_names()]
        tables: dict[str, Any] = {
            name: table.astype(
                {column: "int64" for column in numbered if column in table and _are_integers(table[column])}
            )
            for name, table in (self.tables() if numbered else {}).items()
        }
        return replace(self, with_text_names=self, **tables) if tables else self

    @property
    def can_save(self) -> bool:
        return bool(self.job and self.job.saves)

    def save(self, path: FilePath) -> None:
        """Write the curve, model or prior as JSON.

        Parameters
        ----------
        path
            The file to write. It is never one of the job's inputs.

        Examples
        --------
        >>> situcrete.calibrate_maturity("breaks-simulated.csv").save("curve.json")
        >>> situcrete.plan_pour("curve.json", target=15, temperature=20).likely_days < 7
        True
        """
        self._write(path, document_bytes(self.document()))

    def report(self, path: FilePath) -> None:
        """Write the report.

        Parameters
        ----------
        path
            The file to write. Its name ends in .pdf, .docx, .html or .xlsx, which chooses the format.

        Examples
        --------
        >>> situcrete.assess("survey.csv").report("survey.xlsx")
        >>> len(situcrete.assess("survey.xlsx").locations)  # the workbook resumes the job
        205
        """
        self._write(path, self.report_bytes(Path(path).suffix.lower()))

    def report_bytes(self, suffix: str) -> bytes:
        """The contents of the report's file, for a `suffix` such as ".pdf".

        Examples
        --------
        >>> situcrete.plan_cores("survey.csv", 4).report_bytes(".pdf")[:4]
        b'%PDF'
        """
        return report_bytes(suffix, self, self._blocks("full" if suffix == ".xlsx" else "issued"))

    def figures(self) -> "dict[str, Figure]":
        """The report's figures, as Matplotlib's, by name.

        Examples
        --------
        >>> figures = situcrete.calibrate_maturity("breaks-simulated.csv").figures()
        >>> {type(figure).__name__ for figure in figures.values()}
        {'Figure'}
        """
        from situcrete.report.drawing import canvases

        return canvases(self._blocks())

    def save_figures(self, folder: FilePath) -> list[Path]:
        """Write each figure as SVG and as PNG at 300 dpi.

        Parameters
        ----------
        folder
            It is made if it does not exist.

        Returns
        -------
        list of Path
            The files that were written.

        Examples
        --------
        >>> files = situcrete.read_heat("calorimetry-simulated.csv").save_figures("figures")
        >>> sorted(file.suffix for file in files)
        ['.png', '.svg']
        """
        from situcrete.report.drawing import figure_files

        files = {Path(folder, name): data for name, data in figure_files(self._blocks()).items()}
        make_folder(Path(folder))
        for path, data in files.items():
            self._write(path, data)
        return list(files)

    def files_read(self) -> list[Path]:
        return [*self.input_paths, *(path for source in self.sources for path in source.linked_files)]

    def _write(self, path: FilePath, data: bytes) -> None:
        check_targets([Path(path)], self.files_read())
        write_whole(path, data)

    def _blocks(self, view: View = "full") -> Report:
        if self.job is None:
            raise TypeError(f"This {type(self).__name__} is part of another result, and has no report")
        return self.job.describe(self, view)

    def _repr_html_(self) -> str:
        from situcrete.report.html import notebook_html

        return notebook_html(self._blocks("summary"))

    @property
    def exit_code(self) -> int:
        return 0

    def __repr__(self) -> str:
        tables = ", ".join(f"{name}: {len(table)} rows" for name, table in self.tables().items())
        return f"{type(self).__name__}({tables})"


def _are_integers(names: "pd.Series[Any]") -> bool:
    return names.dtype.kind == "O" and bool(names.astype(str).str.fullmatch(r"-?\d+").all())
