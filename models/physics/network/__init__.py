"""The neural network that stands in for a physics model's posterior at each shot."""
