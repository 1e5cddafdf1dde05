"""What talks to a daemon. It needs only numpy, pyzmq and msgpack."""
