"""Reports, and what moderators and the operator can do about them."""
