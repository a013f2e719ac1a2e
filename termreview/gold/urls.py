from django.urls import path

from termreview.gold.views import annotation, editing, scores, sets, spot_checks

app_name = "gold"
urlpatterns = [
    path("", scores.evaluation, name="evaluation"),
    path("figures/", scores.download, name="figures"),
    path("summary/", scores.summary, name="summary"),
    path("side-by-side/", scores.side_by_side, name="side_by_side"),
    path("<int:evaluation_id>/retry/", scores.retry, name="retry"),
    path("sets/", sets.sets, name="sets"),
    path("sets/upload/", sets.upload_gold, name="upload_gold"),
    path("sets/freeze/", sets.freeze, name="freeze"),
    path("sets/draw/", sets.draw_segments, name="draw_segments"),
    path("sets/imports/<int:import_id>/", sets.questions, name="questions"),
    path("sets/imports/<int:import_id>/dismiss/", sets.dismiss_import, name="dismiss_import"),
    path("sets/lists/upload/", sets.upload_list, name="upload_list"),
    path("sets/lists/<int:list_id>/delete/", sets.delete_list, name="delete_list"),
    path("sets/<int:set_id>/", editing.detail, name="set"),
    path("sets/<int:set_id>/download/", editing.download, name="download_set"),
    path("sets/<int:set_id>/change/", editing.change, name="change_set"),
    path("sets/<int:set_id>/delete/", editing.delete, name="delete_set"),
    path("sets/<int:set_id>/correct/", editing.correct, name="correct"),
    path("sets/<int:set_id>/corrections/<int:correction_id>/undo/", editing.undo, name="undo"),
    path("sets/<int:set_id>/agreement/", sets.agreement, name="agreement"),
    path("sets/<int:set_id>/join/", annotation.join, name="join"),
    path("sets/<int:set_id>/segments/", annotation.resume, name="annotate"),
    path("sets/<int:set_id>/segments/<int:number>/", annotation.segment, name="segment"),
    path("spot-checks/", spot_checks.index, name="spot_checks"),
    path("spot-checks/draw/", spot_checks.draw, name="draw_spot_check"),
    path("spot-checks/<int:check_id>/", spot_checks.detail, name="spot_check"),
    path("spot-checks/<int:check_id>/judge/", spot_checks.judge, name="judge"),
    path("spot-checks/<int:check_id>/delete/", spot_checks.delete, name="delete_spot_check"),
]
