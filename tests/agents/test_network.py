import numpy as np
import pytest
import torch

from supplyline import BatchEnv
from supplyline_agents.learned.armies import pack, sample
from supplyline_agents.learned.network import UnitNetwork
from supplyline_agents.learned.reading import CompiledReading, read_plainly


def test_the_compiled_reader_has_the_values_and_gradients_of_the_plain_one():
    torch.manual_seed(0)
    rows = pack(BatchEnv("skirmish", 2).reset(0))[0].rows
    reader = [torch.randn(shape, requires_grad=True) for shape in ((16, 22), (40, 16), (40, 16))]
    slopes = torch.randn(40, 24)
    plain, compiled = (read(rows, *reader) for read in (read_plainly, CompiledReading.apply))
    torch.testing.assert_close(compiled, plain, atol=1e-4, rtol=1e-4)
    gradients = [torch.autograd.grad(merits, reader, slopes) for merits in (compiled, plain)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-4)


def test_an_army_is_read_alike_whatever_else_is_in_the_batch():
    torch.manual_seed(0)
    network, observations = UnitNetwork(width=16), BatchEnv("grand_strategy", 2).reset(0)
    torch.nn.init.normal_(network.want.weight)
    seats = np.zeros((2, 4), bool)
    seats[1, 2] = True
    everyone, alone = pack(observations)[0], pack(observations, seats)[0]
    torch.testing.assert_close(
        network(everyone)[0][everyone.owners == 6].exp(), network(alone)[0].exp(), atol=1e-4, rtol=0
    )


def test_choices_are_drawn_by_their_chances():
    chances = torch.tensor([0, 0.7, 0, 0.3, 0])
    drawn = sample(chances.log().expand(10_000, -1), np.random.default_rng(0))
    assert set(drawn) == {1, 3}
    assert (drawn == 1).mean() == pytest.approx(0.7, abs=0.02)
