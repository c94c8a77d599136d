"""Each kind of file that a job can hand over. A writer's libraries load only when it is used."""

from situcrete.core.errors import InputError
from situcrete.files.saved import document_bytes
from situcrete.report import REPORTS
from situcrete.report.blocks import Report
from situcrete.report.findings import Findings
from situcrete.report.output import csv_bytes


def report_bytes(suffix: str, result: Findings, report: Report) -> bytes:
    if suffix not in REPORTS:
        raise InputError(f'A report cannot be a "{suffix}" file', f"End its name in {' or '.join(REPORTS)}")
    if suffix == ".html":
        from situcrete.report.html import html_bytes

        return html_bytes(report)
    if suffix == ".pdf":
        from situcrete.report.pdf import pdf_bytes

        return pdf_bytes(report)
    if suffix == ".docx":
        from situcrete.report.word.document import word_bytes

        return word_bytes(report)
    from situcrete.report.workbook import workbook_bytes

    return workbook_bytes(result, report)


def output_bytes(suffix: str, result: Findings) -> bytes:
    if suffix == ".json":
        return document_bytes(result.document())
    if suffix == ".csv":
        return csv_bytes(result)
    from situcrete.report.workbook import workbook_bytes

    return workbook_bytes(result)
