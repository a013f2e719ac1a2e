"""The default method's judgement: how likely a phrase is a term, and a pair a right translation."""
