import json

import numpy as np
import pytest

from situcrete.estimators.network import NetworkRegressor


def surface(rows, seed):
    inputs = np.random.default_rng(seed).uniform([0, 100], [3, 200], (rows, 2))
    return inputs, 30 + 10 * np.sin(inputs[:, 0]) * inputs[:, 1] / 100


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hidden_layers": (80,), "penalty": 0.001},  # large enough for L-BFGS
        {"hidden_layers": (5, 4), "activation": "sigmoid", "bounded_output": True},
    ],
)
def test_learns_a_smooth_surface(options):
    network = NetworkRegressor(**options).fit(*surface(150, 0))
    inputs, target = surface(50, 1)
    rmse = np.sqrt(np.mean((network.predict(inputs) - target) ** 2))
    assert rmse < 0.1 * target.std()
    assert network.learning_curve(inputs, target)[-1] == pytest.approx(rmse)
    assert rmse < network.learning_curve(inputs, target)[0] / 10


def test_bounded_network_scales_to_015_and_085():
    inputs, target = surface(40, 0)
    network = NetworkRegressor((3,), bounded_output=True, max_iter=2).fit(inputs, target)
    scaled = inputs * network.input_scale_ + network.input_offset_
    assert [*scaled.min(axis=0), *scaled.max(axis=0)] == pytest.approx([0.15, 0.15, 0.85, 0.85])
    assert target.max() * network.target_scale_ + network.target_offset_ == pytest.approx(0.85)


def test_weights_survive_json():
    inputs, target = surface(40, 0)
    network = NetworkRegressor((4, 3), activation="sigmoid", max_iter=10).fit(inputs, target)
    again = NetworkRegressor.from_data(json.loads(json.dumps(network.to_data())))
    assert np.array_equal(again.predict(inputs), network.predict(inputs))


def test_hand_calculated_network():
    network = NetworkRegressor.from_data(
        {
            "activation": "sigmoid",
            "bounded_output": False,
            "input_scale": [1, 0.5],
            "input_offset": [0, 0],
            "target_scale": 0.1,
            "target_offset": 0,
            "weights": [[[1, 2], [-1, -2]], [[3], [5]]],
            "biases": [[0, 0], [1]],
        }
    )
    # Both hidden units receive 0 and give 1/2: (3/2 + 5/2 + 1) / 0.1.
    assert network.predict([[1, 2]]) == pytest.approx([50])
    assert network.connection_weights() == pytest.approx([13, -13])
