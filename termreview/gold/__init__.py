"""Gold sets, and the scoring of runs and of the glossary against them."""
