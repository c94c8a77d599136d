def warnings_of(result):
    return [notice.text for notice in result.all_notices() if notice.severity == "warning"]


def summary_of(result):
    """The paragraphs that the terminal shows."""
    blocks = result.job.describe(result).blocks
    return " ".join(
        block.text for block in blocks if getattr(block, "brief", False) and hasattr(block, "text")
    )
