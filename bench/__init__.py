"""`make bench`: the real server's speed, as ratios to baselines measured in the same run."""
