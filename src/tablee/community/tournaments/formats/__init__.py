"""Tournament formats. Each is one class behind `base.Format`, listed in `registry.py`."""
