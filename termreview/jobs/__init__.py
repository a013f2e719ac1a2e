"""Background work that survives killed workers, lost messages and messages delivered twice."""
