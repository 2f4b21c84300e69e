"""The benchmarks of Garden Heist."""
