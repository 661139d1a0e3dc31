"""The parts of revision 0006, one module for each subject."""
