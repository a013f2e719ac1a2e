"""The stages that all methods share: find spans, fold them into terms, weigh them, write the table."""
