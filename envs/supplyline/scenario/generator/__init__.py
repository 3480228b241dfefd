"""The `mirrored` map generator. It is compiled, because a batch needs a new map at every restart."""
