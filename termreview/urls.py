from django.urls import include, path

from termreview.sample.views import try_sample
from termreview.server.health import health

PROJECT = "projects/<int:project_id>/"

urlpatterns = [
    path("health", health, name="health"),
    path("projects/sample/", try_sample, name="sample"),
    path("", include("termreview.accounts.urls")),
    path("", include("termreview.projects.urls")),
    path(PROJECT, include("termreview.runs.urls")),
    path(PROJECT + "review/", include("termreview.review.urls")),
    path(PROJECT + "glossary/", include("termreview.glossary.urls")),
    path(PROJECT + "evaluation/", include("termreview.gold.urls")),
]
handler500 = "termreview.server.errors.server_error"
