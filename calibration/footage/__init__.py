"""Rendered footage of dealing, for the demo, tests and benchmarks."""
