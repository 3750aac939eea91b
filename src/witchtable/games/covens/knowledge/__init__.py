"""What a seat knows, worked out from that seat's history and nothing else."""
