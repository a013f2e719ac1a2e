from django.urls import path

from termreview.runs import views

app_name = "runs"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("settings/", views.project_settings, name="settings"),
    path("runs/", views.run_list, name="list"),
    path("runs/extract/", views.extract_unread, name="extract"),
    path("runs/<int:run_id>/", views.detail, name="detail"),
    path("runs/<int:run_id>/cancel/", views.cancel, name="cancel"),
    path("runs/<int:run_id>/retry/", views.retry, name="retry"),
    path("runs/<int:run_id>/review/", views.put_under_review, name="review"),
    path("runs/<int:run_id>/delete/", views.delete, name="delete"),
]
