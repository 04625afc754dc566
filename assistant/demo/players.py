"""The simulated players, under the name by which the tests and benchmarks import them."""

from assistant.table.simulation import Simulation

__all__ = ["Simulation"]
