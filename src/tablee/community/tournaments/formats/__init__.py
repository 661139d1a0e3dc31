"""The ways in which a tournament pairs its rounds."""
