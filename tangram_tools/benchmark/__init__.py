"""Speed and memory, as ratios within one run. See docs/benchmark.md."""
