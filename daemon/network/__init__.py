"""Addresses, sockets and keys."""
