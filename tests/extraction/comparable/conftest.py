from random import Random

import pytest

from extraction.corpus import Collection, ComparableCorpus, Document

# No pair is spelt alike, so only their use can match them.
SUBJECTS = {
    "frein": "brake", "roue": "wheel", "siège": "seat", "clé": "key", "vitre": "glass", "volant": "helm",
    "ressort": "coil", "boulon": "screw", "tuyau": "hose", "courroie": "belt", "phare": "lamp",
    "pneu": "tyre",
}  # fmt: skip
FRENCH = ["On voit le {} ici.", "Il faut un {} pour cela.", "Voici le {} que nous avons.", "Où est le {} ?"]
ENGLISH = [
    "There is a {} in it.",
    "She has the {} with her.",
    "This is the {} that we had.",
    "Where is the {}?",
]
PLACES = [
    ("Alors", "Now"),
    ("Mais", "But"),
    ("Puis", "Then"),
    ("Donc", "So"),
    ("Enfin", "Again"),
    ("Or", "Yet"),
]


@pytest.fixture
def subjects():
    return SUBJECTS


@pytest.fixture
def planted_corpus():
    """Sixty pairs of documents. Each pair speaks of two things, in sentences that are not translations."""
    random = Random(0)
    documents = [], []
    for number in range(60):
        things = random.sample(list(SUBJECTS.items()), 2)
        for side, frames in enumerate((FRENCH, ENGLISH)):
            sentences = [
                " ".join(random.choice(PLACES)[side] + "," for _ in range(3))
                + " "
                + random.choice(frames).format(thing[side]).lower()
                for thing in things * 6
            ]
            documents[side].append(Document(f"{number}.txt", sentences))
    return ComparableCorpus(Collection.of("fr", documents[0]), Collection.of("en", documents[1]))
