"""Running a user's agent in a process of its own. This contains accidents; it is not a security sandbox."""
