"""ID3 Lab and its peers, timed side by side: `python -m benchmarks`."""
