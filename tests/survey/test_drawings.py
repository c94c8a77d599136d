"""Locations on a structure's own drawings. The drawings are simulated."""

import io
import struct
import zlib

import numpy as np
import pytest
from matplotlib.contour import ContourSet
from PIL import Image
from pypdf import PdfWriter

from benchmarks.simulated.drawings import draw_plan, floor_survey
from situcrete import InputError, assess, plan_cores
from situcrete.files.drawings import open_drawing
from situcrete.survey.drawings import Placement

SURVEY = floor_survey(80, floors=2, cores=6)


@pytest.fixture(scope="module")
def plans(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawings")
    paths = {kind: folder / f"plan.{kind}" for kind in ("pdf", "png", "jpg")}
    return {
        kind: {"drawing": path, "drawing_points": draw_plan(path, dpi=60)} for kind, path in paths.items()
    }


def maps(result):
    return [block for block in result.job.describe(result).blocks if getattr(block, "site_map", None)]


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ("0,0=100,500; 8,0=900,500", (300, 400)),
        ("0,0=100,900; 8,0=100,100", (0, 700)),  # turned, with x up the sheet
        ("0,0=100,100; 8,3=900,400", (300, 200)),  # y runs down, as from the top of a wall
    ],
)
def test_two_points_place_a_third(points, expected):
    placement = Placement.parse(points)
    assert placement.to_drawing(2, 1) == pytest.approx(expected)
    assert placement.to_survey(*expected) == pytest.approx((2, 1))


@pytest.mark.parametrize("kind", ["pdf", "png", "jpg"])
def test_a_columns_position_lands_on_the_drawn_column(plans, kind):
    drawing, placement = open_drawing(plans[kind]["drawing"]), Placement.parse(plans[kind]["drawing_points"])
    pixels = np.multiply(placement.to_drawing([12, 15], [6, 9]), drawing.image.width / drawing.width)
    on_column, in_bay = (drawing.image.getpixel((round(across), round(down))) for across, down in pixels.T)
    assert on_column < 160 < 240 < in_bay


def test_each_floor_has_its_map_with_labels_and_no_contour_outside_the_slab(plans):
    result = assess(SURVEY, **plans["png"])
    figures = maps(result)
    assert [len(figure.site_map.locations) for figure in figures] == [40, 40]
    axes = result.figures()["estimated_strength_l_1"].axes[0]
    assert {f"T{number}" for number in range(1, 41)} <= {text.get_text().strip() for text in axes.texts}
    (contours,) = (drawn for drawn in axes.collections if isinstance(drawn, ContourSet))
    x, y = figures[0].site_map.to_survey(*np.concatenate([path.vertices for path in contours.get_paths()]).T)
    assert len(x) > 20
    assert not ((x > 16.5) & (y > 10.5)).any(), "the L-shaped slab has no corner beyond 15 m, 9 m"


def test_with_no_drawing_the_axes_have_the_surveys_units():
    axes = assess(SURVEY).figures()["estimated_strength_l_2"].axes[0]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("x (m)", "y (m)")


def test_the_driller_gets_the_cores_numbered_on_the_drawing(plans):
    plan = plan_cores(SURVEY[:40], 3, **plans["pdf"])
    axes = plan.figures()["where_to_drill"].axes[0]
    numbers = {text.get_text(): text.xy for text in axes.texts if text.get_text().isdigit()}
    found = [maps(plan)[0].site_map.to_survey(*numbers[order]) for order in "123"]
    assert np.array(found) == pytest.approx(plan.locations[["x", "y"]].to_numpy())


def test_each_region_takes_its_page_or_the_file_of_its_name(plans, tmp_path):
    (pages := PdfWriter(plans["pdf"]["drawing"])).append(plans["pdf"]["drawing"])
    pages.write(tmp_path / "set.pdf")
    given = plans["pdf"] | {"drawing": tmp_path / "set.pdf"}
    first, _ = maps(assess(SURVEY, **given, drawing_page=[2, 1], drawing_region=["L2", "L1"]))
    assert (first.site_map.locations[0], "page 2" in first.caption) == ("T41", True)
    for floor in ("l1", "l2"):
        (tmp_path / f"{floor}.pdf").write_bytes(plans["pdf"]["drawing"].read_bytes())
    first, _ = maps(assess(SURVEY, **given | {"drawing": [tmp_path / "l2.pdf", tmp_path / "l1.pdf"]}))
    assert first.site_map.locations[0] == "T41"


@pytest.mark.parametrize(
    ("points", "code"), [(None, "drawing-points"), ("0,0=100,500; 3,0=900,500", "outside-drawing")]
)
def test_what_cannot_be_placed_is_said(plans, points, code):
    result = assess(SURVEY[:40], **plans["png"] | {"drawing_points": points})
    assert code in [notice.code for notice in result.notices]
    assert result.report_bytes(".pdf").startswith(b"%PDF")


def claiming_size(png, side):
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def encrypted(pdf):
    (writer := PdfWriter(io.BytesIO(pdf))).encrypt("secret", algorithm="RC4-128")
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def blank(_):
    Image.new("RGBA", (50, 50)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("kind", "spoil", "cause"),
    [
        ("pdf", lambda data: data[:300], "damaged"),
        ("pdf", encrypted, "password"),
        ("pdf", lambda data: data + bytes(50_000_000), "limit of 50 MB"),
        ("png", lambda data: data[: len(data) // 2], "cannot be opened"),
        ("jpg", lambda data: b"AC1032 a CAD file", "cannot be opened"),
        ("png", lambda data: claiming_size(data, 10_000), "million pixels"),
        ("png", lambda data: claiming_size(data, 100_000), "million pixels"),
        ("png", blank, "blank"),
    ],
)
def test_a_bad_drawing_is_refused(plans, tmp_path, kind, spoil, cause):
    (path := tmp_path / f"bad.{kind}").write_bytes(spoil(plans[kind]["drawing"].read_bytes()))
    with pytest.raises(InputError, match=cause) as refusal:
        assess(SURVEY, drawing=path)
    assert refusal.value.file == path.name


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"drawing_page": 2}, "no page 2"),
        ({"drawing_region": "Roof"}, 'no region "Roof"'),
        ({"drawing_points": "0,0=1,1"}, "two points"),
        ({"drawing_points": "0,0=1,1; 0,0=5,5"}, "same place"),
        ({"drawing_page": [1, 1, 1], "drawing_region": ["L1", "L2"]}, "2 times for 3"),
        ({"drawing": None}, "no drawing"),
    ],
)
def test_a_mistaken_option_is_refused(plans, options, cause):
    with pytest.raises(InputError, match=cause):
        assess(SURVEY, **plans["pdf"] | options)
