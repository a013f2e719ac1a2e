"""Each module that can be run, as `python -m benchmarks.NAME`, measures one thing."""
