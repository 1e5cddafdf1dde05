"""The daemon's process: its loop, its sockets and its workers."""
