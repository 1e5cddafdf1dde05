"""Protocol, clients, burst pipeline, journal, server and workers."""
