"""Figures as images."""

import io

import numpy as np
import pytest
from PIL import Image

from situcrete.report.blocks import Figure
from situcrete.report.drawing import draw


@pytest.mark.parametrize("height", [2.0, 2.3, 2.6])
def test_no_label_is_cut_off_beside_axes_of_equal_scale(height):
    def plan(axes):
        dots = axes.scatter([0, 20], [0, 12], c=[23, 39])
        axes.set(xlim=(-1.6, 21.6), ylim=(-1.6, 13.6), aspect="equal", xlabel="x", ylabel="y")
        axes.figure.colorbar(dots, cax=axes.inset_axes((1.02, 0, 0.025, 1)), label="Strength (MPa)")

    image = Image.open(io.BytesIO(draw(Figure("Plan", plan, "", False, height), "png").data))
    assert np.asarray(image.convert("L"))[:, [0, -1]].min() == 255
