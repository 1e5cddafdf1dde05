"""The live page: an ordinary subscriber, and a web server for what it has seen."""
