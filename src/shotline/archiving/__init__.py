"""Getting everything out of a journal, and running it again through another model or instrument."""
