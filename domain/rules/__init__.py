"""What a match is written against: the policy interface and its vocabulary."""
