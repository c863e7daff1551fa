"""What every folder shares: errors, limits, progress, text, and reading and writing files."""
