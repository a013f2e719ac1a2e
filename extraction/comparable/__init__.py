"""Term pairs from documents that share a subject but are not translations."""
