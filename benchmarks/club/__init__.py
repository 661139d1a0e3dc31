"""A club night on a site with the default limits, with everyone behind one address."""
