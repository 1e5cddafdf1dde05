"""Tables of standards, as users save them: which files they list, and each sample's assay or class."""
