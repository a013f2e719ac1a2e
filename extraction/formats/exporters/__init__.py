"""One module for each family of glossary formats. Each declares its `WRITERS`."""
