"""Pool-based active learning (Bratko 2012, section 4.6)."""
