"""Making the environments known to `pettingzoo.make`."""

import pettingzoo

ENV_ID = "supplyline/Supplyline-v0"


def register_with_pettingzoo() -> None:
    pettingzoo.register("parallel", ENV_ID, "supplyline:parallel_env")
    pettingzoo.register("aec", ENV_ID, "supplyline:env")
