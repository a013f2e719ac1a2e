from django.urls import include, path

from termreview.projects.views import projects, team, uploads

within_project = [
    path("settings/delete/", projects.delete, name="delete"),
    path("team/", team.members, name="team"),
    path("team/<int:membership_id>/", team.change_member, name="member"),
    path("team/invitations/<int:invitation_id>/withdraw/", team.withdraw_invitation, name="withdraw"),
    path("texts/", uploads.upload_list, name="uploads"),
    path("texts/<int:upload_id>/", uploads.detail, name="upload"),
    path("texts/<int:upload_id>/answer/", uploads.answer, name="answer"),
    path("texts/<int:upload_id>/retry/", uploads.retry, name="retry_upload"),
    path("texts/<int:upload_id>/remove/", uploads.remove, name="remove_upload"),
]

app_name = "projects"
urlpatterns = [
    path("", projects.project_list, name="list"),
    path("projects/new/", projects.create, name="create"),
    path("projects/<int:project_id>/", include(within_project)),
    path("join/<str:token>/", team.join, name="join"),
]
