"""Text as the sampler reads it: symbols and terms, each with its place in the original."""
