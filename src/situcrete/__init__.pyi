# Written by `python -m tools.stub` from each job's settings. Do not edit.
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from situcrete.core.errors import InputError
from situcrete.core.version import __version__
from situcrete.equations.fitting import EquationFit
from situcrete.equations.use import EquationUse
from situcrete.files.disk import FilePath
from situcrete.maturity.calibration import Calibration
from situcrete.maturity.estimation import Estimate
from situcrete.maturity.following import Following
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.planning import PourPlan
from situcrete.maturity.read.calorimetry import Heat
from situcrete.maturity.site import Morning
from situcrete.maturity.training import Training
from situcrete.models import estimator
from situcrete.models.comparison import Comparison
from situcrete.models.entrant import Regressor
from situcrete.models.explanation import Explanation
from situcrete.models.fitting import Fit
from situcrete.models.prediction import Prediction
from situcrete.modulus.measurement import Moduli
from situcrete.modulus.saved import CalibrationInput
from situcrete.result import Result
from situcrete.rubber.design import RubberDesign
from situcrete.rubber.estimation import RubberEstimate
from situcrete.rubber.fitting import RubberFit
from situcrete.rubber.saved import EquationsInput
from situcrete.survey.assessment import Assessment
from situcrete.survey.planning import Plan
from situcrete.survey.prior import PriorInput
from situcrete.survey.prior_fit import PriorFit
from situcrete.tables.table import TableInput

__all__ = [
    "InputError",
    "__version__",
    "assess",
    "calibrate_maturity",
    "compare_models",
    "design_rubber",
    "estimate_maturity",
    "estimate_rubber",
    "estimator",
    "explain_model",
    "fit_equation",
    "fit_model",
    "fit_prior",
    "fit_rubber",
    "follow_maturity_network",
    "follow_pours",
    "measure_modulus",
    "plan_cores",
    "plan_pour",
    "predict",
    "read_heat",
    "train_maturity_network",
    "use_equations",
]

def assess(
    table: TableInput,
    *,
    prior: PriorInput = None,
    core_results: TableInput | None = None,
    drawing: Sequence[FilePath] | FilePath | None = None,
    region: Iterable[str] | str | None = (),
    core_size: str | None = None,
    rebound_rule: Literal[
        "en12504-2", "en12504-2-2012", "en12504-2-2001", "astm-c805", "is516", "jgj-t23", "median"
    ] = "en12504-2",
    core_correction: Literal["en13791", "astm-c42", "aci214.4r", "dolce-masi"] = "en13791",
    anvil: float | None = None,
    anvil_nominal: float = 80.0,
    laboratory: bool = False,
    lightweight: bool = False,
    basis: Literal["cylinder", "cube"] = "cylinder",
    standard: Literal[
        "en13791",
        "aci",
        "is",
        "ntc",
        "en13791-8.1",
        "en13791-8.1-small",
        "en13791-8.2",
        "en13791-8.3",
        "aci214.4r-tolerance",
        "aci214.4r-alternate",
        "aci562",
        "aci318",
        "en1990-d",
        "en1990-d-normal",
        "en13791-2007",
        "en13791-9",
        "ntc2018",
        "is456",
    ]
    | None = None,
    reference: str | None = None,
    exclude_core: Iterable[str] | Mapping[str, str | float] | str | None = (),
    volume: float | str | None = None,
    elements: int | None = None,
    specified_strength: float | str | None = None,
    specified_class: str | None = None,
    indirect_test: Literal["rebound", "velocity"] | None = None,
    knowledge_level: Literal["1", "2", "3", 1, 2, 3] | None = None,
    testing_rules: Literal["en1998-3", "circolare"] | None = None,
    floor_area: float | str | None = None,
    drawing_points: Iterable[str] | Mapping[str, str | float] | str | None = (),
    drawing_region: Iterable[str] | Mapping[str, str | float] | str | None = (),
    drawing_page: Iterable[int] | str | None = (),
    required: float | str | None = None,
    required_basis: Literal["cylinder", "cube"] | None = None,
    eurocode: Literal["2004", "2023", 2004, 2023] = "2004",
    in_situ_factor: float = 1.0,
    adopt: Iterable[str] | Mapping[str, str | float] | str | None = (),
    partial_factor: float = 1.5,
    confidence_factor: float | None = None,
    long_term_factor: float = 1.0,
    aggregate: Literal["quartzite", "limestone", "sandstone", "basalt"] = "quartzite",
    structure_age: float | None = None,
    cover: float | str | None = None,
    method: Iterable[str] | str | None = (),
    aci_confidence: Literal["75", "90", "95", 75, 90, 95] | None = None,
    aci_construction: Literal[
        "many-members",
        "one-member",
        "precast-many-members",
        "precast-one-member",
        "one-batch-many-members",
        "one-batch-one-member",
    ] = "many-members",
    velocity_grades: Literal["is516", "is13311"] | None = None,
    checked_edition: Iterable[str] | Mapping[str, str | float] | str | None = (),
    checked_by: str = "",
    scope: str = "",
    structure: str = "",
    procedure: str = "",
    recommendations: str = "",
    checker_appendix: bool = False,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Assessment:
    """Estimate strength from rebound numbers, pulse velocities and any cores.

    Returns
    -------
    Assessment
        `locations` and `regions` hold the estimates with their bounds, `standards` each standard's value or
        why it has none, `design` the values for a recalculation, and `cores` each core against the estimate
        made without it. Strengths are in MPa.

    Examples
    --------
    >>> import pandas as pd
    >>> cores = [21.5, None, 27.0, None, 33.5]
    >>> survey = pd.DataFrame({"rebound": [30, 32, 35, 37, 40], "core strength (MPa)": cores})
    >>> assess(survey, core_size="100x200").locations["strength"].round().tolist()
    [22.0, 24.0, 27.0, 29.0, 33.0]

    Other Parameters
    ----------------
    table
        The survey: a row for each location, with its readings and any core's strength.
    prior
        Your own past jobs, as saved by the prior command, to start the conversions from.
    core_results
        The laboratory's sheet: a row for each core, which is joined to the survey by its location.
    drawing
        A plan or an elevation (PNG, JPEG or PDF) to mark the locations on. May be repeated.
    region
        The columns that together make a region, as in "floor,element".
    core_size
        Size of the cores that have none in the file: diameter by length, as in "100x200", or "2:1".
    rebound_rule
        How a location's impacts become one rebound number.
    core_correction
        How cores are corrected for the estimate. Each standard uses its own.
    anvil
        The hammer's mean reading on its steel anvil, if the file has none.
    anvil_nominal
        What the hammer should read on that anvil.
    laboratory
        The strengths are of cast specimens, not of a structure.
    lightweight
        All the concrete is lightweight.
    basis
        The specimen that strengths refer to.
    standard
        The family of standards to follow: en13791, aci, is or ntc. Or one clause or method, by its
        code.
    reference
        A region of accepted concrete, to compare the others' readings with.
    exclude_core
        A core to leave out, and your reason: "C3=cracked in drilling".
    volume
        Volume of each region that has none in the file. In m³.
    elements
        Elements in each region that has no number in the file.
    specified_strength
        For new concrete in doubt: its class or strength, such as C30/37, M25, "Rck 30" or "4000 psi".
        In MPa.
    specified_class
        The class of each region that has none in the file: C30/37, M25 or Rck 30.
    indirect_test
        The test for EN 13791 8.2 and 8.3. By default, the one that covers or fits best.
    knowledge_level
        Of an existing building. It sets the confidence factor, and how many cores are needed.
    testing_rules
        The rules for how many cores a knowledge level needs. With a floor area, Italy's Circolare.
    floor_area
        Area of each floor that has none in the file. In m².
    drawing_points
        Two points that tie x and y to a drawing, each as x,y=across,down from its top left corner, in
        pixels or in mm on a PDF: "0,0=120,880; 24,15=1560,95".
    drawing_region
        The regions on each drawing, in order. By default all, or with several drawings each file's
        name.
    drawing_page
        The page of each PDF drawing, in order, as in "2,3".
    required
        Gives each location's chance of being under this strength. A class is taken as specified. In
        MPa.
    required_basis
        The specimen that the required strength refers to. By default, that of the output.
    eurocode
        The edition of Eurocode 2, for the design values.
    in_situ_factor
        fck for design is fck,is divided by this. Never use it with a reduced partial factor.
    adopt
        Regions that share one adopted value: "Columns=C1,C2", "Beams=*beam*" or "all".
    partial_factor
        The partial factor for concrete, γc, for fcd.
    confidence_factor
        fcd is divided by this. By default the knowledge level's, or 1.
    long_term_factor
        αcc, or ktc in the 2023 edition, for fcd. See your national annex.
    aggregate
        The coarse aggregate, for Ecm.
    structure_age
        In years. Forecasts when carbonation will reach the reinforcement.
    cover
        The cover at each location that has none in the file. In mm.
    method
        Other conversions to compare: line, power, bi-objective, an equation's name, NAME-shifted, or
        all.
    aci_confidence
        Confidence for ACI 214.4R, in %. By default 75 (tolerance) and 90 (alternate).
    aci_construction
        How a region was built, for the alternate method of ACI 214.4R.
    velocity_grades
        A standard by which the report grades the pulse velocities.
    checked_edition
        A standard whose figures you have checked against your own copy, such as "BS EN 13791:2019".
    checked_by
        Who checked those figures.
    scope
        What you were asked to do, for the report.
    structure
        Your description of the structure.
    procedure
        How you made the tests, for the methods.
    recommendations
        Your recommendations.
    checker_appendix
        Add the conversions' coefficients and working to the report.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def fit_prior(
    tables: TableInput | Sequence[TableInput],
    *,
    prior: PriorInput = None,
    fresh: bool = False,
    credit: str = "",
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> PriorFit:
    """Add studies or past jobs to `prior`, by default the shipped one; with `fresh=True`, fit on them alone.

    Each table has the columns study, in situ, strength (as a 2:1 core), and rebound, velocity or both.
    Where a site is in several tables, the last one that has a set of readings counts for that set.

    Returns
    -------
    PriorFit
        Give its `prior` to `assess` and `plan_cores`, or keep it with `save(path)`.

    Examples
    --------
    >>> import pandas as pd
    >>> job = {"rebound": [28, 31, 33, 36, 40], "strength (MPa)": [18.0, 23.5, 24.0, 29.5, 35.0]}
    >>> past = pd.DataFrame({"study": "Job 1042", "in situ": "yes", **job})
    >>> "Job 1042" in fit_prior(past).prior.studies
    True

    Other Parameters
    ----------------
    tables
        Past jobs or studies: a row for each core, with the readings at its location.
    prior
        Your own past jobs, as saved by the prior command, to start the conversions from.
    fresh
        Fit on these tables alone.
    credit
        Who made the measurements. Every report that uses the prior prints it.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def plan_cores(
    table: TableInput,
    cores: int | None = None,
    *,
    prior: PriorInput = None,
    core_results: TableInput | None = None,
    drawing: Sequence[FilePath] | FilePath | None = None,
    region: Iterable[str] | str | None = (),
    core_size: str | None = None,
    rebound_rule: Literal[
        "en12504-2", "en12504-2-2012", "en12504-2-2001", "astm-c805", "is516", "jgj-t23", "median"
    ] = "en12504-2",
    core_correction: Literal["en13791", "astm-c42", "aci214.4r", "dolce-masi"] = "en13791",
    anvil: float | None = None,
    anvil_nominal: float = 80.0,
    laboratory: bool = False,
    lightweight: bool = False,
    basis: Literal["cylinder", "cube"] = "cylinder",
    standard: Literal[
        "en13791",
        "aci",
        "is",
        "ntc",
        "en13791-8.1",
        "en13791-8.1-small",
        "en13791-8.2",
        "en13791-8.3",
        "aci214.4r-tolerance",
        "aci214.4r-alternate",
        "aci562",
        "aci318",
        "en1990-d",
        "en1990-d-normal",
        "en13791-2007",
        "en13791-9",
        "ntc2018",
        "is456",
    ]
    | None = None,
    reference: str | None = None,
    exclude_core: Iterable[str] | Mapping[str, str | float] | str | None = (),
    volume: float | str | None = None,
    elements: int | None = None,
    specified_strength: float | str | None = None,
    specified_class: str | None = None,
    indirect_test: Literal["rebound", "velocity"] | None = None,
    knowledge_level: Literal["1", "2", "3", 1, 2, 3] | None = None,
    testing_rules: Literal["en1998-3", "circolare"] | None = None,
    floor_area: float | str | None = None,
    drawing_points: Iterable[str] | Mapping[str, str | float] | str | None = (),
    drawing_region: Iterable[str] | Mapping[str, str | float] | str | None = (),
    drawing_page: Iterable[int] | str | None = (),
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Plan:
    """Choose the `cores` further locations whose cores would most narrow the survey's intervals.

    A `drillable` column limits the choice, and cores already in the table count. For concrete in doubt, the
    cores go to its lowest readings.

    Returns
    -------
    Plan
        `locations` are in drilling order, with the width in MPa of the 90 % interval to expect after each.

    Examples
    --------
    >>> import pandas as pd
    >>> wall = pd.DataFrame({"location": list("ABCDE"), "rebound": [35, 27, 33, 29, 30]})
    >>> sorted(plan_cores(wall, specified_strength="4000 psi").locations["location"])
    ['B', 'D', 'E']

    Other Parameters
    ----------------
    table
        The survey: a row for each location, with its readings and any core's strength.
    prior
        Your own past jobs, as saved by the prior command, to start the conversions from.
    core_results
        The laboratory's sheet: a row for each core, which is joined to the survey by its location.
    drawing
        A plan or an elevation (PNG, JPEG or PDF) to mark the locations on. May be repeated.
    region
        The columns that together make a region, as in "floor,element".
    core_size
        Size of the cores that have none in the file: diameter by length, as in "100x200", or "2:1".
    rebound_rule
        How a location's impacts become one rebound number.
    core_correction
        How cores are corrected for the estimate. Each standard uses its own.
    anvil
        The hammer's mean reading on its steel anvil, if the file has none.
    anvil_nominal
        What the hammer should read on that anvil.
    laboratory
        The strengths are of cast specimens, not of a structure.
    lightweight
        All the concrete is lightweight.
    basis
        The specimen that strengths refer to.
    standard
        The family of standards to follow: en13791, aci, is or ntc. Or one clause or method, by its
        code.
    reference
        A region of accepted concrete, to compare the others' readings with.
    exclude_core
        A core to leave out, and your reason: "C3=cracked in drilling".
    volume
        Volume of each region that has none in the file. In m³.
    elements
        Elements in each region that has no number in the file.
    specified_strength
        For new concrete in doubt: its class or strength, such as C30/37, M25, "Rck 30" or "4000 psi".
        In MPa.
    specified_class
        The class of each region that has none in the file: C30/37, M25 or Rck 30.
    indirect_test
        The test for EN 13791 8.2 and 8.3. By default, the one that covers or fits best.
    knowledge_level
        Of an existing building. It sets the confidence factor, and how many cores are needed.
    testing_rules
        The rules for how many cores a knowledge level needs. With a floor area, Italy's Circolare.
    floor_area
        Area of each floor that has none in the file. In m².
    drawing_points
        Two points that tie x and y to a drawing, each as x,y=across,down from its top left corner, in
        pixels or in mm on a PDF: "0,0=120,880; 24,15=1560,95".
    drawing_region
        The regions on each drawing, in order. By default all, or with several drawings each file's
        name.
    drawing_page
        The page of each PDF drawing, in order, as in "2,3".
    cores
        How many more cores to plan. By default 4, or as many as the chosen rules need.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def measure_modulus(
    table: TableInput,
    calibration: CalibrationInput = None,
    *,
    picker: Literal["pulse", "threshold", "aic"] = "pulse",
    channel: str = "",
    band: Iterable[float | str] | float | str | None = (),
    poisson: float = 0.2,
    trigger_channel: str = "",
    time_unit: Literal["s", "ms", "us", "ns"] = "s",
    sample_rate: float | str | None = None,
    size_uncertainty: float | str = 0.2,
    mass_uncertainty: float | str = 0.2,
    typed_uncertainty: float | str = 0.5,
    strength_equation: str = "noguchi-inverse",
    growth_equation: str = "aci209r-type1-moist",
    planned_cycles: int = 300,
    least_relative_modulus: float | str = 60.0,
    fell_apart: Iterable[str] | Mapping[str, str | float] | str | None = (),
    figures: int = 200,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Moduli:
    """Dynamic and static moduli, and freeze-thaw durability, of the specimens in a table.

    Parameters
    ----------
    table : path or DataFrame
        A row for each specimen, with its size, its mass, and its record files or typed readings.
    calibration : path or Moduli, optional
        A calibration saved from earlier specimens, or the result that made it.
    **options
        Those of `situcrete modulus`, such as `poisson=0.2`.

    Returns
    -------
    Moduli
        `specimens` has a row for each reading of the input, with moduli in GPa, velocities in m/s and
        frequencies in Hz. A record that is missing, clipped or ambiguous gives NaN, and `flags` says why.
        `arrivals` and `resonances` hold each pick; `batches` and `growth` the statistics by mix and age;
        `durability` and `mix_durability` the freeze-thaw factors. Measured static moduli and strengths
        calibrate the other specimens' estimates: `calibration` and `left_out` hold the errors, and
        `save(path)` keeps the calibration.

    References
    ----------
    ASTM C215 (resonance), C597 (pulse velocity), C469 (chord modulus), C666 (freezing and thawing) and
    C1383 (impact-echo).

    Examples
    --------
    A cylinder of 2400 kg/m³ and 300 mm that rings at 6200 Hz has a modulus of about 2400 × (0.6 × 6200)² Pa.

    >>> import pandas as pd
    >>> sizes = {"length (mm)": [300], "diameter (mm)": 150, "density (kg/m3)": 2400}
    >>> result = measure_modulus(pd.DataFrame({**sizes, "longitudinal frequency (Hz)": 6200}))
    >>> result.specimens["ed_longitudinal"].round(1).tolist()
    [33.2]

    Other Parameters
    ----------------
    table
        A row for each specimen, with its size, its mass, and its record files or readings.
    calibration
        A calibration saved from earlier specimens.
    picker
        How arrivals are picked: a fitted pulse, a threshold with a fitted line, or AIC.
    channel
        The receiver's channel, by name or number. By default, the one whose signal comes last.
    band
        Look for a tap's peak only between these frequencies: "2 kHz, 20 kHz". In Hz.
    poisson
        Poisson's ratio assumed in the four dynamic moduli.
    trigger_channel
        The channel whose leading edge is time zero.
    time_unit
        The unit of time in records that name none.
    sample_rate
        Samples per second in records that hold no times, or a step of 1. In Hz.
    size_uncertainty
        Standard uncertainty of each size. In %.
    mass_uncertainty
        Standard uncertainty of a mass or a typed density. In %.
    typed_uncertainty
        Standard uncertainty of a typed time, velocity or frequency. In %.
    strength_equation
        The published equation that measured strengths calibrate.
    growth_equation
        The published equation for growth with age.
    planned_cycles
        Freeze-thaw cycles at which the test ends.
    least_relative_modulus
        Relative modulus at which a freeze-thaw test ends. In %.
    fell_apart
        Text that marks a freeze-thaw specimen as fallen apart, beside "broken".
    figures
        The most records that a report draws; flagged ones come first.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def calibrate_maturity(
    table: TableInput,
    *,
    log: TableInput | None = None,
    pours: TableInput | None = None,
    cast: str = "",
    log_start: str = "",
    pour: str = "",
    sensors: Iterable[str] | str | None = (),
    log_unit: Literal["C", "F"] | None = None,
    longest_gap: float | str = 4.0,
    mix: str = "",
    basis: Literal["cylinder", "cube", "core", "mortar", "flexural"] | None = None,
    curing_temperature: float | str | None = None,
    method: Literal["surface", "c1074"] | None = None,
    function: Literal["arrhenius", "nurse-saul", "hansen-pedersen", "nen5970", "en1992"] | None = None,
    shape: Literal["hyperbolic", "exponential", "logarithmic"] | None = None,
    target: float | str | None = None,
    datum: float | str | None = None,
    activation_energy: float | str | None = None,
    c_value: float | None = None,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Calibration:
    """Fit a mix's strength curve to its breaks, and the curve of ASTM C1074 beside it.

    Parameters
    ----------
    table
        Each break's age, curing temperature and strength, as a file or a DataFrame.
    log
        The specimens' own temperature log, for breaks that have no temperature.
    pours
        Breaks from finished pours, to check the curve and add to it. Each names its log.

    Returns
    -------
    Calibration
        `breaks` holds each break beside both curves, in MPa, and `baths` the hyperbola at each constant
        temperature. `gains` has the hours that more breaks would save, and `pours` the check of finished
        pours. With `target=`, `target_maturity` is that strength's maturity. Give the result to
        `estimate_maturity`, or keep it with `save(path)`.

    References
    ----------
    ASTM C1074, Estimating Concrete Strength by the Maturity Method.

    Examples
    --------
    Breaks with a meter's readings, which gain 1000 psi each time that maturity doubles:

    >>> import pandas as pd
    >>> readings = {"TTF (C-h)": [500, 1000, 2000, 4000]}
    >>> breaks = pd.DataFrame({**readings, "strength (psi)": [1000, 2000, 3000, 4000]})
    >>> round(calibrate_maturity(breaks, datum=-10, target="2500 psi").target_maturity)
    1414

    Other Parameters
    ----------------
    table
        Age, curing temperature and strength of each break.
    log
        The specimens' own log, for breaks with no temperature.
    pours
        Breaks from finished pours, to check the curve and add to it. Each names its log.
    cast
        When the concrete was cast, by the logger's clock, or "first-row".
    log_start
        When the log began, if it has only elapsed time.
    pour
        The pour to read, if the log holds several.
    sensors
        The sensors to use, such as "core,top" or "TC-A-*".
    log_unit
        Unit of the log's columns that name none.
    longest_gap
        The longest gap that is bridged. In h.
    mix
        The mix's name. It chooses the rows if the table holds several mixes.
    basis
        The specimens that were broken. Beams are flexural.
    curing_temperature
        The curing temperature of breaks that give none. In °C.
    method
        The curve for estimates: situcrete's own (surface), or that of ASTM C1074, as for a meter.
    function
        The maturity function. By default Arrhenius or, for a meter's readings, Nurse-Saul.
    shape
        The curve's shape. By default hyperbolic or, for a meter's readings, logarithmic.
    target
        A strength whose maturity you want to know. In MPa.
    datum
        Nurse-Saul's datum temperature. Otherwise fitted, or 0 °C. In °C.
    activation_energy
        For the Arrhenius function. Otherwise fitted, or 41.57 kJ/mol. In kJ/mol.
    c_value
        The binder's C value, for NEN 5970.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def estimate_maturity(
    log: TableInput,
    curve: Calibration | Curve | FilePath | None = None,
    *,
    verification: TableInput | None = None,
    download: Sequence[TableInput] | TableInput | None = None,
    weather: TableInput | None = None,
    cast: str = "",
    log_start: str = "",
    pour: str = "",
    sensors: Iterable[str] | str | None = (),
    log_unit: Literal["C", "F"] | None = None,
    longest_gap: float | str = 4.0,
    target: float | str | None = None,
    target_maturity: float | str | None = None,
    thickness: float | str | None = None,
    basis: Literal["cylinder", "cube", "core", "mortar", "flexural"] | None = None,
    mix: str = "",
    element: str = "",
    reference: str = "",
    specified_strength: float | str | None = None,
    forecast: Iterable[float | str] | float | str | None = (),
    air: float | str | None = None,
    datum: float | str | None = None,
    peak_limit: float | str = 70.0,
    difference_limit: float | str = 20.0,
    position: Iterable[str] | Mapping[str, str | float] | str | None = (),
    log_end: str = "",
    working: bool = False,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Estimate:
    """Estimate a pour's strength from its temperature log and, with `target=`, decide on its release.

    Parameters
    ----------
    log
        A time or an age, then a column of temperatures for each sensor, as a file or a DataFrame.
    curve
        What `calibrate_maturity` returned, or the path of a saved curve. With none, the result has the
        temperature-time factor above `datum=` and no strength, and a target is a maturity: "1600 C-h".
    verification
        Breaks that were cured with this pour, each with its age and strength.
    download
        Further downloads of the same log.
    weather
        The coming air by the hour, or each day's low and high, for the forecast.

    Returns
    -------
    Estimate
        `released` says whether every sensor has reached the target, and `decision.reasons` why a release is
        withheld. `history` holds each reading and sensor, `sensors` each at the log's end, `findings` the
        log's faults, and `verification` this pour's own breaks. Strengths are in MPa and ages in days.

    References
    ----------
    ASTM C1074, Estimating Concrete Strength by the Maturity Method.

    Examples
    --------
    Four hours at a mean of 12 °C, then 16 °C and then 17 °C, over a datum of -10 °C:

    >>> import pandas as pd
    >>> log = pd.DataFrame({"age (h)": [0, 4, 8, 12], "slab (C)": [10, 14, 18, 16]})
    >>> result = estimate_maturity(log, datum=-10, target="250 C-h")
    >>> result.history["maturity"].round().tolist(), result.released
    ([0.0, 88.0, 192.0, 300.0], True)

    Other Parameters
    ----------------
    log
        Time or age, then a column of temperatures for each sensor.
    curve
        The mix's curve, from maturity calibrate. Without one, maturity is given and no strength.
    verification
        Breaks cured with this pour: age and strength.
    download
        Another download of the log. There may be several.
    weather
        The coming weather: a time and the air's temperature, or a date with its low and high.
    cast
        When the concrete was cast, by the logger's clock, or "first-row".
    log_start
        When the log began, if it has only elapsed time.
    pour
        The pour to read, if the log holds several.
    sensors
        The sensors to use, such as "core,top" or "TC-A-*".
    log_unit
        Unit of the log's columns that name none.
    longest_gap
        The longest gap that is bridged. In h.
    target
        What is needed: a strength such as 15, "2500 psi" or "70 %", or a maturity such as "1600 C-h".
        In MPa.
    target_maturity
        The temperature-time factor needed, in place of a strength. In °C·h.
    thickness
        The element's least dimension. From 800 mm it is mass concrete, and must cool before it is
        bared. In mm.
    basis
        The specimens that the target refers to. It must be the curve's.
    mix
        The concrete's mix. It must be the curve's.
    element
        The element, for the report.
    reference
        The pour's reference, for the report.
    specified_strength
        The strength of which a target such as "70 %" is a share. In MPa.
    forecast
        Concrete temperature on each coming day; the last holds: "8;6;5". In °C.
    air
        The air's mean temperature over a day, where no log has it. In °C.
    datum
        The datum of the temperature-time factor. Otherwise the curve's, or 0 °C. In °C.
    peak_limit
        The highest temperature allowed. In °C.
    difference_limit
        The largest difference allowed between core and surface. In Δ°C.
    position
        Where a sensor is: "TC1=mid-depth, grid C4".
    log_end
        When the logger left this pour. Later rows are not used.
    working
        Add the working of the lower bound, for a checker.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def follow_maturity_network(
    log: TableInput,
    network: Training | FilePath,
    *,
    cast: str = "",
    log_start: str = "",
    pour: str = "",
    sensors: Iterable[str] | str | None = (),
    log_unit: Literal["C", "F"] | None = None,
    longest_gap: float | str = 4.0,
    heat: float | str | None = None,
    activation_temperature: float | str | None = None,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Following:
    """Estimate strength through `log`, for a cement of the given `heat=` and `activation_temperature=`.

    It has no lower bound and decides no release: `estimate_maturity` does that.

    Parameters
    ----------
    log
        A time or an age, then a column of temperatures for each sensor.
    network
        What `train_maturity_network` returned, or the path of a saved network.

    Returns
    -------
    Following
        `history` holds each reading and sensor, and `findings` the log's faults. Strength is in % of that at
        90 days and 20 °C or, if the network was trained with `absolute=True`, in MPa.

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> log, network = EXAMPLES / "slab-log-simulated.csv", EXAMPLES / "network-simulated.json"
    >>> result = follow_maturity_network(log, network, heat=250, activation_temperature="3800 K")
    >>> list(result.history)
    ['sensor', 'age', 'strength']

    Other Parameters
    ----------------
    log
        Time or age, then a column of temperatures for each sensor.
    network
        The weights, from maturity network.
    cast
        When the concrete was cast, by the logger's clock, or "first-row".
    log_start
        When the log began, if it has only elapsed time.
    pour
        The pour to read, if the log holds several.
    sensors
        The sensors to use, such as "core,top" or "TC-A-*".
    log_unit
        Unit of the log's columns that name none.
    longest_gap
        The longest gap that is bridged. In h.
    heat
        The cement's heat after 48 hours. In J/g.
    activation_temperature
        The cement's activation energy over R. In K.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def follow_pours(
    register: TableInput,
    *,
    weather: TableInput | None = None,
    specified_strength: float | str | None = None,
    forecast: Iterable[float | str] | float | str | None = (),
    air: float | str | None = None,
    datum: float | str | None = None,
    peak_limit: float | str = 70.0,
    difference_limit: float | str = 20.0,
    now: str = "",
    since: str = "",
    curves: str = "",
    for_pour: Iterable[str] | Mapping[str, str | float] | str | None = (),
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Morning:
    """Judge every pour of a site's `register` as `estimate_maturity` would.

    Parameters
    ----------
    register
        A row for each pour, with its name, casting time, curve or mix, logs, sensors and targets.
    weather
        The coming air by the hour, or each day's low and high, for the forecasts.

    Returns
    -------
    Morning
        `pours` has a row for each pour, at its highest target, and `targets` a row for each target. A pour
        with a bad file or an open question is "stopped", and holds up no other. `note(pour)` gives one pour's
        estimate, and `save_notes(folder)` writes every note.

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> morning = follow_pours(EXAMPLES / "register-simulated.csv")
    >>> morning.note("Slab 2", "side forms").released
    True

    Other Parameters
    ----------------
    register
        A row for each pour: its name, casting time, curve, logs, sensors and targets.
    weather
        The coming weather: a time and the air's temperature, or a date with its low and high.
    specified_strength
        The strength of which a target such as "70 %" is a share. In MPa.
    forecast
        Concrete temperature on each coming day; the last holds: "8;6;5". In °C.
    air
        The air's mean temperature over a day, where no log has it. In °C.
    datum
        The datum of the temperature-time factor. Otherwise the curve's, or 0 °C. In °C.
    peak_limit
        The highest temperature allowed. In °C.
    difference_limit
        The largest difference allowed between core and surface. In Δ°C.
    now
        This morning's date and time, to tell a silent logger by. Otherwise the site's latest reading.
    since
        When the last table was made. Targets reached after it are marked as new.
    curves
        The folder in which each mix finds its curve. Otherwise the register's, or curves/ beside it.
    for_pour
        An option of one pour's estimate: "Slab 2: confirm=flat log".
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def plan_pour(
    curve: Calibration | Curve | FilePath | None = None,
    *,
    log: Sequence[TableInput] | TableInput | None = None,
    weather: TableInput | None = None,
    calorimetry: TableInput | None = None,
    cast: str = "",
    log_start: str = "",
    pour: str = "",
    sensors: Iterable[str] | str | None = (),
    log_unit: Literal["C", "F"] | None = None,
    longest_gap: float | str = 4.0,
    target: float | str | None = None,
    target_maturity: float | str | None = None,
    thickness: float | str | None = None,
    basis: Literal["cylinder", "cube", "core", "mortar", "flexural"] | None = None,
    mix: str = "",
    element: str = "",
    reference: str = "",
    specified_strength: float | str | None = None,
    forecast: Iterable[float | str] | float | str | None = (),
    air: float | str | None = None,
    datum: float | str | None = None,
    peak_limit: float | str = 70.0,
    difference_limit: float | str = 20.0,
    temperature: float | str | None = None,
    placing_temperature: float | str | None = None,
    binder: float | str | None = None,
    fly_ash: float | str = 0.0,
    slag: float | str = 0.0,
    width: float | str | None = None,
    member: Literal["wall", "slab", "on-ground"] | None = None,
    formwork: Literal["plywood", "steel", "none"] = "plywood",
    cover: Literal["none", "blankets", "heavy-blankets"] = "none",
    log_cast: str = "",
    log_thickness: float | str | None = None,
    log_cover: Literal["none", "blankets", "heavy-blankets"] | None = None,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> PourPlan:
    """Plan a pour's temperatures and its days to a target. A plan releases nothing.

    With `thickness=`, the concrete's temperatures are worked out from the section, `placing_temperature=`,
    the air and the mix's heat. Without, give them as `temperature=`, `forecast=` or an earlier `log`.

    Parameters
    ----------
    curve
        The mix's strength curve. Only a target strength needs one.
    log
        The logs of earlier pours of the mix. They give its heat, in place of `binder=`.
    weather
        The air by the hour, or each day's low and high, in place of `air=`.
    calorimetry
        An isothermal calorimeter's export, per gram of `binder=`.

    Returns
    -------
    PourPlan
        `likely_days` and `safe_days`; `peak`, `peak_upper` and `difference`, in °C; and `covers`, a table
        of these under each cover.

    Examples
    --------
    >>> plan = plan_pour(thickness=1000, binder=340, placing_temperature=20, air=15)
    >>> round(plan.peak), round(plan.peak_upper)
    (60, 77)

    Other Parameters
    ----------------
    curve
        The mix's curve, from maturity calibrate. Only a target strength needs one.
    log
        An earlier pour of this mix. With a thickness, there may be several.
    weather
        The coming weather: a time and the air's temperature, or a date with its low and high.
    calorimetry
        A calorimeter's export for the binder, to give its heat.
    cast
        When it is to be cast, such as "Friday" or a date and time, to give the days as dates.
    log_start
        When the log began, if it has only elapsed time.
    pour
        The pour to read, if the log holds several.
    sensors
        The sensors to use, such as "core,top" or "TC-A-*".
    log_unit
        Unit of the log's columns that name none.
    longest_gap
        The longest gap that is bridged. In h.
    target
        What is needed: a strength such as 15, "2500 psi" or "70 %", or a maturity such as "1600 C-h".
        In MPa.
    target_maturity
        The temperature-time factor needed, in place of a strength. In °C·h.
    thickness
        The element's least dimension. From 800 mm it is mass concrete, and must cool before it is
        bared. In mm.
    basis
        The specimens that the target refers to. It must be the curve's.
    mix
        The concrete's mix. It must be the curve's.
    element
        The element, for the report.
    reference
        The pour's reference, for the report.
    specified_strength
        The strength of which a target such as "70 %" is a share. In MPa.
    forecast
        Concrete temperature on each coming day; the last holds: "8;6;5". In °C.
    air
        The air's mean temperature over a day, where no log has it. In °C.
    datum
        The datum of the temperature-time factor. Otherwise the curve's, or 0 °C. In °C.
    peak_limit
        The highest temperature allowed. In °C.
    difference_limit
        The largest difference allowed between core and surface. In Δ°C.
    temperature
        The concrete's temperature throughout. In °C.
    placing_temperature
        The temperature of the fresh concrete. In °C.
    binder
        The mix's cement, fly ash and slag together. In kg/m³.
    fly_ash
        Fly ash's share of the binder. In %.
    slag
        Slag's share of the binder. In %.
    width
        The section's other side, for a column or a beam. In mm.
    member
        A wall or column is formed on both faces, and a slab only below. Otherwise all are allowed for.
    formwork
        What the formed faces are cast against.
    cover
        What covers the top and the forms. All three are compared.
    log_cast
        When the earlier pour was cast, by its logger, or "first-row".
    log_thickness
        The earlier pour's thickness. Otherwise fitted. In mm.
    log_cover
        The earlier pour's cover, if it differs.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def read_heat(
    export: TableInput,
    *,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Heat:
    """Read a cement's heat of hydration at 48 hours from a calorimeter's export.

    Parameters
    ----------
    export
        The run's time with its heat or heat flow, as the instrument's file or a DataFrame.

    Returns
    -------
    Heat
        `heat` is in J/g, and `history` holds the whole run.

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> round(read_heat(EXAMPLES / "calorimetry-simulated.csv").heat)
    249

    Other Parameters
    ----------------
    export
        The calorimeter's CSV export.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def train_maturity_network(
    table: TableInput,
    *,
    absolute: bool = False,
    seed: int = 0,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Training:
    """Train a strength network on several cements, and check it by leaving each out.

    Parameters
    ----------
    table
        Strengths of three or more cements at several temperatures and ages, with each cement's heat.

    Returns
    -------
    Training
        `cements` holds each one's error when left out, `ranking` the inputs by importance, and `tests` each
        test beside its estimates. `save(path)` keeps the network.

    References
    ----------
    "A New Approach for Predicting Strength Based on Temperature-Time History Using Two-Parameter
    Maturity ANN Models".

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> train_maturity_network(EXAMPLES / "cements-simulated.csv").ranking["input"][0]
    'age'

    Other Parameters
    ----------------
    table
        Strengths of three or more cements at several temperatures and ages.
    absolute
        Model strength itself, not its share of that at 90 days and 20 °C.
    seed
        Seed of the starting weights.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def compare_models(
    table: TableInput,
    *,
    target: str,
    models: Iterable[str | Regressor] | Mapping[str, str | Regressor] | str | None = None,
    group: Iterable[str] | str | None = (),
    inputs: Iterable[str] | str | None = (),
    hidden_layers: Iterable[int] | str | None = (10,),
    activation: Literal["tanh", "sigmoid"] = "tanh",
    grids: Iterable[str] | str | None = (),
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    splits: int = 10,
    scheme: Literal["auto", "splits", "folds", "leave-one-out"] = "auto",
    by: str | None = None,
    edges: Iterable[float] | float | str | None = (),
    subsets: Iterable[str] | str | None = (),
    without: str | None = None,
    hidden_units: Iterable[int] | str | None = (),
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Comparison:
    """Rank models by their error on studies or mixes that they have not seen.

    Parameters
    ----------
    table
        A file or a DataFrame, with a row for each specimen.
    target
        The column to predict.
    models
        Our names and scikit-learn regressors, in a list or in a mapping from label to either. Each
        regressor is cloned for each split. By default, all that suit the table.

    Returns
    -------
    Comparison
        `ranking` holds the scores, best first; `intervals` and `tests` say how sure they are;
        `predictions` holds each row as predicted while its group was held out.

    Examples
    --------
    >>> table = {"rebound": [20, 25, 30, 35, 40, 45], "strength": [12, 18, 27, 37, 48, 61]}
    >>> import pandas as pd
    >>> compare_models(pd.DataFrame(table), target="strength", models=["mean", "power_law"]).best
    'power_law'

    Other Parameters
    ----------------
    table
        A row for each specimen, with the target and the inputs.
    target
        The column to predict.
    group
        The columns that name what is held out together: "study", or "mix,age". Found if not given.
    inputs
        The input columns. By default all but identifiers, remarks and copies of the target.
    hidden_layers
        Units in each hidden layer of the network: "5,4".
    activation
        The network's activation.
    grids
        Values to tune over: "svr: C=1,10 gamma=0.1,1; knn: neighbours=3,5".
    seed
        Seed of the splits and the models.
    workers
        Processes to use. By default one per core.
    scheduler
        Address of a Dask scheduler to do the work.
    models
        By default all of: mean, linear, power_law, ridge, knn, svr_linear, svr, network, large_network,
        random_forest, extra_trees, trend_trees, boosting, xgboost, lightgbm, gaussian_process, hybrid,
        ensemble, equations.
    splits
        How many times to hold some groups out, as splits or folds.
    scheme
        Repeated 75/25 splits, k folds, or each group left out in turn.
    by
        A column, such as age, to break the errors down by.
    edges
        Where to cut the target into ranges, in its column's unit. By default in thirds.
    subsets
        Up to six inputs, to be tried in every combination.
    without
        An input to try the models with and without.
    hidden_units
        Sizes to try of a network with no penalty: "2,5,15,50".
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def explain_model(
    table: TableInput,
    *,
    target: str,
    group: Iterable[str] | str | None = (),
    inputs: Iterable[str] | str | None = (),
    hidden_layers: Iterable[int] | str | None = (10,),
    activation: Literal["tanh", "sigmoid"] = "tanh",
    grids: Iterable[str] | str | None = (),
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    model: Iterable[str] | str | None = ("ensemble",),
    folds: int = 5,
    pair: Iterable[str] | str | None = (),
    for_row: int | None = None,
    shapley_rows: int | None = None,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Explanation:
    """Which inputs a model relies on, and how.

    Parameters
    ----------
    table, target
        As in `compare_models`. The option `model` takes one model or several, in any form that its
        `models` does.

    Returns
    -------
    Explanation
        `importance` holds the rise in held-out RMSE when each input is shuffled; `shapley` each input's
        contribution to each prediction; `dependence` and `joint_dependence` the mean prediction as inputs
        are moved; `interactions` Friedman's H.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"rebound": [20, 25, 30, 35, 40, 45], "strength": [10, 20, 30, 40, 50, 60]})
    >>> shapley = explain_model(table, target="strength", model="linear").shapley
    >>> shapley.contribution.round().tolist()
    [-25.0, -15.0, -5.0, 5.0, 15.0, 25.0]

    Other Parameters
    ----------------
    table
        A row for each specimen, with the target and the inputs.
    target
        The column to predict.
    group
        The columns that name what is held out together: "study", or "mix,age". Found if not given.
    inputs
        The input columns. By default all but identifiers, remarks and copies of the target.
    hidden_layers
        Units in each hidden layer of the network: "5,4".
    activation
        The network's activation.
    grids
        Values to tune over: "svr: C=1,10 gamma=0.1,1; knn: neighbours=3,5".
    seed
        Seed of the splits and the models.
    workers
        Processes to use. By default one per core.
    scheduler
        Address of a Dask scheduler to do the work.
    model
        One or several of: mean, linear, power_law, ridge, knn, svr_linear, svr, network, large_network,
        random_forest, extra_trees, trend_trees, boosting, xgboost, lightgbm, gaussian_process, hybrid,
        ensemble. Or a published equation's name.
    folds
        How many folds measure importance.
    pair
        Two inputs to map together. By default those that interact most.
    for_row
        The row whose contributions are shown. By default, that of the highest target.
    shapley_rows
        How many rows get Shapley values. By default, 1,000 over the number of inputs.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def fit_model(
    table: TableInput,
    *,
    target: str,
    group: Iterable[str] | str | None = (),
    inputs: Iterable[str] | str | None = (),
    hidden_layers: Iterable[int] | str | None = (10,),
    activation: Literal["tanh", "sigmoid"] = "tanh",
    grids: Iterable[str] | str | None = (),
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    model: str = "ensemble",
    folds: int = 10,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Fit:
    """Fit a model, which the result can `save` and `predict` with.

    Parameters
    ----------
    table, target
        As in `compare_models`.

    Returns
    -------
    Fit
        `scores` and `predictions` are for held-out groups. `ranges` holds what training covered.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"rebound": [20, 25, 30, 35, 40, 45], "strength": [10, 20, 30, 40, 50, 60]})
    >>> fit_model(table, target="strength", model="linear").ranges.high.tolist()
    [45.0, 60.0]

    Other Parameters
    ----------------
    table
        A row for each specimen, with the target and the inputs.
    target
        The column to predict.
    group
        The columns that name what is held out together: "study", or "mix,age". Found if not given.
    inputs
        The input columns. By default all but identifiers, remarks and copies of the target.
    hidden_layers
        Units in each hidden layer of the network: "5,4".
    activation
        The network's activation.
    grids
        Values to tune over: "svr: C=1,10 gamma=0.1,1; knn: neighbours=3,5".
    seed
        Seed of the splits and the models.
    workers
        Processes to use. By default one per core.
    scheduler
        Address of a Dask scheduler to do the work.
    model
        One of: mean, linear, power_law, ridge, knn, svr_linear, svr, network, large_network,
        random_forest, extra_trees, trend_trees, boosting, xgboost, lightgbm, gaussian_process, hybrid,
        ensemble. Or a published equation's name.
    folds
        How many folds measure its error.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def predict(
    table: TableInput,
    model: FilePath | Result,
    *,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> Prediction:
    """Predict each row of a table.

    Parameters
    ----------
    table
        A file or a DataFrame that has the model's inputs.
    model
        The result of `fit_model` or `fit_equation`, or its saved file.

    Returns
    -------
    Prediction
        `predictions` holds the table's own columns, the estimate and its 90 % interval, and whether the row
        lies outside the fitted `ranges`.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"rebound": [20, 25, 30, 35, 40, 45], "strength": [10, 20, 30, 40, 50, 60]})
    >>> fit = fit_model(table, target="strength", model="linear")
    >>> rows = predict(pd.DataFrame({"rebound": [32, 50]}), fit).predictions
    >>> rows.predicted.round().tolist(), rows.outside.tolist()
    ([34.0, 70.0], ['', 'rebound is high'])

    Other Parameters
    ----------------
    table
        A row for each new specimen, with the model's inputs.
    model
        The model from fit, or the equation from fit-equation.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def fit_equation(
    table: TableInput,
    *,
    target: str | None = None,
    inputs: Iterable[str] | str | None = (),
    form: Literal[
        "linear", "proportional", "quadratic", "power", "root", "exponential", "logarithmic", "hyperbolic"
    ]
    | None = None,
    formula: str | None = None,
    group: Iterable[str] | str | None = (),
    errors: Literal["absolute", "relative"] = "absolute",
    start: Iterable[str] | str | None = (),
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> EquationFit:
    """Fit a named form or a formula, such as "strength = a * exp(b * velocity)", by least squares.

    Parameters
    ----------
    table
        A file or a DataFrame, with a row for each specimen. The equation is in the units of its columns.

    Returns
    -------
    EquationFit
        `coefficients` holds values and standard errors; `scores`, `groups` and `predictions` hold the
        errors, fitted and held out. Its `predict(table)` applies the equation to new rows.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"fc": [16, 25, 36, 49], "Ec": [18.8, 23.5, 28.2, 32.9]})
    >>> fit_equation(table, formula="Ec = a * sqrt(fc)").equation.text()
    'Ec = 4.7 × sqrt(fc)'

    Other Parameters
    ----------------
    table
        A row for each specimen, with the target and the inputs.
    target
        The column to estimate.
    inputs
        The input columns, each with a symbol if you like: "V=velocity,age".
    form
        A named form. By default power, or linear if a value is not positive.
    formula
        Or your own, in column names and letters: "a * rebound^b + c".
    group
        The columns that name what is held out together: "study", or "mix,age". Found if not given.
    errors
        Minimise squared differences, or squared logarithms of ratios.
    start
        Starting values, if the search needs help: "b=2,c=0.001".
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def use_equations(
    table: TableInput | None = None,
    *,
    core_results: TableInput | None = None,
    region: Iterable[str] | str | None = (),
    core_size: str | None = None,
    rebound_rule: Literal[
        "en12504-2", "en12504-2-2012", "en12504-2-2001", "astm-c805", "is516", "jgj-t23", "median"
    ] = "en12504-2",
    core_correction: Literal["en13791", "astm-c42", "aci214.4r", "dolce-masi"] = "en13791",
    anvil: float | None = None,
    anvil_nominal: float = 80.0,
    name: Iterable[str] | str | None = (),
    value: Iterable[str] | Mapping[str, str | float] | str | None = (),
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> EquationUse:
    """List the published equations, evaluate them, and rank them against cores or measured moduli.

    Parameters
    ----------
    table
        A survey, or specimens with strengths, moduli and densities. Without it, the option `value` is used.
    core_results
        The laboratory's sheet, where a survey's cores are in a file of their own.

    Returns
    -------
    EquationUse
        `catalogue` describes each equation and `values` holds its results, in MPa or GPa. `ranking` holds
        its errors on the cores, and `modulus_ranking` those on the measured static moduli.

    Examples
    --------
    >>> use_equations(name="aci318", value={"fc": 25}).values["aci318"].tolist()
    [23.5]

    Other Parameters
    ----------------
    table
        Readings, with cores to rank against; or strengths, moduli and densities.
    core_results
        The laboratory's sheet: a row for each core, which is joined to the survey by its location.
    region
        The columns that together make a region, as in "floor,element".
    core_size
        Size of the cores that have none in the file: diameter by length, as in "100x200", or "2:1".
    rebound_rule
        How a location's impacts become one rebound number.
    core_correction
        How cores are corrected for the estimate. Each standard uses its own.
    anvil
        The hammer's mean reading on its steel anvil, if the file has none.
    anvil_nominal
        What the hammer should read on that anvil.
    name
        The equations to use. By default, all that the values allow.
    value
        A value to put in, such as "rebound=35" or "velocity=4.1 km/s".
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def design_rubber(
    table: TableInput | None = None,
    *,
    equations: EquationsInput = None,
    rubber_density: float | str = 1100.0,
    aggregate_density: float | str = 2650.0,
    control_strength: float | str | None = None,
    control_density: float | str | None = None,
    control_sand: float | str | None = None,
    specimen_type: str | None = None,
    required_strength: float | str | None = None,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> RubberDesign:
    """Find the most rubber that keeps a required strength.

    Parameters
    ----------
    table, equations
        As in `estimate_rubber`.

    Returns
    -------
    RubberDesign
        `mixes` holds the most rubber, in kg/m³, at which 95 % of tests should reach the required strength.

    Examples
    --------
    >>> design_rubber(control_strength=45, required_strength=30).mixes.lower.round().tolist()
    [30.0]

    Other Parameters
    ----------------
    table
        A row for each mix, with its control and required strengths. Or give the options.
    equations
        Your own equations, saved by rubber fit.
    rubber_density
        Particle density of the rubber. In kg/m³.
    aggregate_density
        Particle density of the aggregate that it replaces. In kg/m³.
    control_strength
        Compressive strength of the mix without rubber. In MPa.
    control_density
        Density of the mix without rubber. In kg/m³.
    control_sand
        Fine aggregate in the mix without rubber. In kg/m³.
    specimen_type
        Which of the specimen types of your own equations applies.
    required_strength
        The compressive strength to keep. In MPa.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def estimate_rubber(
    table: TableInput | None = None,
    *,
    equations: EquationsInput = None,
    rubber_density: float | str = 1100.0,
    aggregate_density: float | str = 2650.0,
    control_strength: float | str | None = None,
    control_density: float | str | None = None,
    control_sand: float | str | None = None,
    specimen_type: str | None = None,
    rubber: Iterable[float | str] | float | str | None = (),
    replacement: Iterable[float | str] | float | str | None = (),
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> RubberEstimate:
    """Estimate the strengths and the density of rubberized mixes from their controls.

    Parameters
    ----------
    table
        A row for each mix. Without it, the options describe the mixes.
    equations
        The `relations` of `fit_rubber`'s result, or its saved file. They go before the shipped ones.

    Returns
    -------
    RubberEstimate
        `mixes` holds each property (MPa, GPa, kg/m³), its 90 % interval, and the relation that gave it.

    Examples
    --------
    >>> estimate_rubber(control_strength=40, rubber=[0, 40]).mixes.strength.round().tolist()
    [40.0, 32.0]

    Other Parameters
    ----------------
    table
        A row for each mix, with its rubber content and its control's strength. Or give the options
        alone.
    equations
        Your own equations, saved by rubber fit.
    rubber_density
        Particle density of the rubber. In kg/m³.
    aggregate_density
        Particle density of the aggregate that it replaces. In kg/m³.
    control_strength
        Compressive strength of the mix without rubber. In MPa.
    control_density
        Density of the mix without rubber. In kg/m³.
    control_sand
        Fine aggregate in the mix without rubber. In kg/m³.
    specimen_type
        Which of the specimen types of your own equations applies.
    rubber
        With no file: the rubber contents to estimate, as 20,40,60. In kg/m³.
    replacement
        Or the shares of the control sand to replace, by volume. In %.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """

def fit_rubber(
    table: TableInput,
    *,
    rubber_density: float | str = 1100.0,
    aggregate_density: float | str = 2650.0,
    column: Iterable[str] | Mapping[str, str | float] | str | None = (),
    row: Iterable[str] | Mapping[str, str | float] | str | None = (),
    cell: Iterable[str] | Mapping[str, str | float] | str | None = (),
    empty: Iterable[str] | Mapping[str, str | float] | str | None = (),
    sheet: Iterable[str] | Mapping[str, str | float] | str | None = (),
    second_sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    time_zone: str | None = None,
    layout: Iterable[str] | Mapping[str, str | float] | str | None = (),
    save_layout: str | None = None,
    confirm: Iterable[str] | Mapping[str, str | float] | str | None = (),
    units: Literal["si", "us"] = "si",
    project: str = "",
    client: str = "",
    job_number: str = "",
    revision: str = "",
    test_date: str = "",
    issue_date: str = "",
    instrument: Iterable[str] | Mapping[str, str | float] | str | None = (),
    caption: Iterable[str] | Mapping[str, str | float] | str | None = (),
    conclusions: str = "",
    author: str = "",
    checker: str = "",
    firm: FilePath | None = None,
    photo: Sequence[FilePath] | FilePath | None = None,
    word_template: FilePath | None = None,
) -> RubberFit:
    """Fit the relations of rubberized concrete to your own mixes.

    Parameters
    ----------
    table
        A row for each result, controls included, with its rubber content in kg/m³.

    Returns
    -------
    RubberFit
        `equations` holds each with its held-out error, beside `coefficients`, `predictions` and `not_fitted`.

    Examples
    --------
    >>> import pandas as pd
    >>> mixes = {"rubber (kg/m3)": [0, 20, 40, 60, 80], "density (kg/m3)": [2400, 2370, 2340, 2310, 2280]}
    >>> fit_rubber(pd.DataFrame(mixes)).equations.equation[0]
    'D = D0 - 1.5 × R'

    Other Parameters
    ----------------
    table
        A row for each result, controls included, with its rubber content and what was measured.
    rubber_density
        Particle density of the rubber. In kg/m³.
    aggregate_density
        Particle density of the aggregate that it replaces. In kg/m³.
    column
        Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".
    row
        Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".
    cell
        Say what some text in a column means: "Direction: sufit=up".
    empty
        Text that means no reading, such as "#N/A".
    sheet
        A workbook's sheet to read. Several are read as one table.
    second_sheet
        The sheet to read of the job's second table.
    encoding
        A text file's code page, such as cp1254 or gbk.
    decimal
        The decimal mark, where a number such as 4,200 could be read either way.
    date_order
        The order of day, month and year, where the dates cannot show it.
    time_zone
        The site's zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.
    layout
        A saved layout's file, which says how a sheet is read.
    save_layout
        Write how the sheets were read to this .json file.
    confirm
        State that something which was questioned is real, as the question words it.
    units
        Units of the output, and of options typed with no unit.
    project
        Project, for the report's heading.
    client
        Client, for the report's heading.
    job_number
        The firm's number for this job.
    revision
        The report's revision.
    test_date
        When the tests were made, as it is to be printed.
    issue_date
        When the report is issued, as it is to be printed.
    instrument
        An instrument and its last check, in place of the firm's usual ones.
    caption
        Each photograph's caption, in order. Otherwise its file's name.
    conclusions
        Your own conclusions, for the report.
    author
        Author, for the report's heading.
    checker
        Checker, for the report's heading.
    firm
        Your firm's details and logo, as `situcrete firm` saves them.
    photo
        A photograph for the report, as JPEG or PNG. There may be several.
    word_template
        Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.
    """
