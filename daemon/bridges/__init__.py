"""Other ways in. Each bridge turns its input into bursts, and hands them to a `Sender`."""
