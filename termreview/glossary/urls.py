from django.urls import path

from termreview.glossary.views import consistency, entries, transfer

app_name = "glossary"
urlpatterns = [
    path("", entries.concept_list, name="list"),
    path("new/", entries.new, name="new"),
    path("merge/", entries.merge, name="merge"),
    path("<int:concept_id>/", entries.entry, name="entry"),
    path("<int:concept_id>/save/", entries.save, name="save"),
    path("<int:concept_id>/split/", entries.split, name="split"),
    path("<int:concept_id>/remove/", entries.remove, name="remove"),
    path("import/", transfer.upload, name="upload"),
    path("import/<int:import_id>/", transfer.import_status, name="import"),
    path("export/", transfer.export, name="export"),
    path("export/<int:export_id>/", transfer.export_status, name="export_status"),
    path("export/<int:export_id>/file/", transfer.export_file, name="export_file"),
    path("consistency/", consistency.report, name="consistency"),
    path("consistency/check/", consistency.check, name="check"),
    path("consistency/download/", consistency.download, name="consistency_download"),
]
