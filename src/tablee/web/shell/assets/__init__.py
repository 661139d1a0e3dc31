"""Scripts, style sheets and pictures: their versioned addresses, and how they are served."""
