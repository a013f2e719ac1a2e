"""Finding what corresponds to what in a translation: documents, sentences, chunks and words."""
