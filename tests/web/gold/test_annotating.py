import pytest
from django.urls import reverse

from extraction.evaluation import Counts
from termreview.gold.entries import entries_of
from termreview.gold.models import GoldSet
from tests.fixtures.runs import SEGMENTS, store_pairs

ENGINE = "Coupez le moteur et ouvrez le capot."  # Switch off the engine and open the bonnet.
PAD = "Remplacez la plaquette de frein usée."  # Replace the worn brake pad.


class Annotator:
    def __init__(self, client, project, joining=None):
        self.client, self.project = client, project
        start = ("gold:join", [project.pk, joining.pk]) if joining else ("gold:draw_segments", [project.pk])
        self.pk = (
            client.post(reverse(start[0], args=start[1]), {"size": 50}, follow=True).context["gold_set"].pk
        )

    @property
    def gold_set(self):
        return GoldSet.objects.get(pk=self.pk)

    def url(self, sentence):
        number = [source for source, _ in self.gold_set.sample.segments].index(sentence) + 1
        return reverse("gold:segment", args=[self.project.pk, self.pk, number])

    def post(self, sentence, **fields):
        return self.client.post(self.url(sentence), fields, follow=True)


@pytest.fixture
def first(client_of, project, run):
    return Annotator(client_of("reviewer"), project)


def test_a_segment_counts_once_it_is_finished(first):
    assert sorted(map(tuple, first.gold_set.sample.segments)) == sorted(SEGMENTS)
    first.post(PAD, source=[2, 4], target=[3, 4])
    assert entries_of(first.gold_set) == []
    first.post(PAD, finish="")
    assert entries_of(first.gold_set) == [("plaquette de frein", "brake pad")]


def test_a_term_can_be_respelt_and_removed(first):
    first.post(PAD, source=[5], target=[2], source_form="usé", finish="")
    assert entries_of(first.gold_set) == [("usé", "worn")]
    first.post(PAD, unmark=first.gold_set.annotations.get().pk)
    assert first.gold_set.size == 0


@pytest.mark.parametrize("target", [[], [99], ["x"]])
def test_half_a_link_is_refused(first, target):
    assert 'role="alert">Mark the words' in first.post(PAD, source=[2], target=target, finish="").text
    assert not first.gold_set.annotations.exists()
    assert first.gold_set.finished_segments == []


def test_only_candidates_of_the_finished_segments_are_scored(first, project):
    first.post(ENGINE, source=[2], target=[3], finish="")
    page = first.client.get(reverse("gold:evaluation", args=[project.pk]))
    # The shortlist's pairs in that segment are moteur → engine and capot → bonnet.
    assert page.context["scores"].counts == Counts(1, 2, 1)


def test_two_annotators_are_compared_on_the_segments_that_both_finished(first, client_of, project):
    second = Annotator(client_of("colleague"), project, joining=first.gold_set)
    first.post(PAD, source=[2, 4], target=[3, 4], finish="")
    first.post(ENGINE, source=[2], target=[3], finish="")
    assert second.client.get(second.url(ENGINE)).context["marks"] == []
    second.post(ENGINE, source=[2], target=[3])
    second.post(ENGINE, source=[6], target=[7], finish="")
    page = first.client.get(reverse("gold:agreement", args=[project.pk, first.pk]), {"with": second.pk})
    scores = page.context["scores"]
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((50, 100, 200 / 3))
    assert "capot" in page.text


def test_nobody_else_can_annotate_in_ones_set(first, client_of):
    assert client_of("manager").post(first.url(PAD), {"finish": ""}).status_code == 403


def test_text_that_is_not_parallel_is_annotated_in_the_source_alone(client_of, project):
    store_pairs(project, kind="comparable")
    annotator = Annotator(client_of("reviewer"), project)
    annotator.post(ENGINE, source=[2], finish="")
    assert entries_of(annotator.gold_set) == [("moteur", "")]


def test_annotating_needs_a_run(client_of, project):
    assert (
        "run one first"
        in client_of("reviewer").post(reverse("gold:draw_segments", args=[project.pk]), {"size": 5}).text
    )
