"""Groups of documents: k-means seeded by representative documents (Bratko 2012, section 4.5)."""
