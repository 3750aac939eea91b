"""What the OpenSpiel and PettingZoo adapters share."""
