"""The forward model: from a composition and a plasma's state to its light."""
