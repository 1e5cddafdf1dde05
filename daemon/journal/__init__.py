"""The SQLite file of frames, results and jobs."""
