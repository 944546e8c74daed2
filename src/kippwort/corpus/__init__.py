"""Many texts at once: documents from users' files, workers, and runs that resume."""
