"""Untrained networks, made without PyTorch."""

import numpy as np

from supplyline_agents.learned.network import UNBIASED, Network, layer_sizes


def random_network(width=16, seed=None):
    rng, weights = np.random.default_rng(seed), {}
    for layer, (inputs, outputs) in layer_sizes(width, 16).items():
        weights[f"{layer}.weight"] = rng.normal(0, inputs**-0.5, (outputs, inputs))
        if layer not in UNBIASED:
            weights[f"{layer}.bias"] = rng.normal(0, 0.1, outputs)
    return Network(weights, width, 16)
