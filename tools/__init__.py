"""The development tools. None of them is installed."""
