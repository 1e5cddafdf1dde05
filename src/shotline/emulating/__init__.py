"""From a forward model, ours or an outside code, to an emulator that the daemon can run."""
