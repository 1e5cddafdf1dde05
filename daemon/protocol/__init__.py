"""Messages and results, as bytes and as types. It has no socket and no disk."""
