"""One module for each format that can be read. Each declares a `READER`."""
