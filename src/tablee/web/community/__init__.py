"""The community's routes and pages: a folder for each feature, beside what they share."""
