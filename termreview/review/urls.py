from django.urls import path

from termreview.review.views import concordance, disagreements, focus, table, term

app_name = "review"
urlpatterns = [
    path("", focus.focus, name="focus"),
    path("sync/", focus.sync, name="sync"),
    path("skipped/", focus.bring_back, name="bring_back"),
    path("candidates/", table.table, name="table"),
    path("candidates/judge/", table.judge, name="judge"),
    path("undo/", table.undo, name="undo"),
    path("concordance/", concordance.concordance, name="concordance"),
    path("concordance/add/", concordance.add_pair, name="add_pair"),
    path("term/", term.term, name="term"),
    path("disagreements/", disagreements.disagreements, name="disagreements"),
    path("disagreements/settle/", disagreements.settle, name="settle"),
    path("disagreements/share/", disagreements.set_blind_share, name="blind_share"),
]
