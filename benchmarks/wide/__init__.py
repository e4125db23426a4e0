"""Every feature through every interface, on an input and on ten times that input."""
