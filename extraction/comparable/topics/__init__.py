"""The stages of the `topic` method: its vocabulary, the topic model, and IBM Model 1 within topics."""
