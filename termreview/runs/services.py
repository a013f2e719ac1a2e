from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction

from termreview.celery import Queue, send_on_commit
from termreview.jobs import services as jobs
from termreview.jobs.models import ACTIVE, State
from termreview.projects.models import Project
from termreview.projects.texts import Material, best_of_each_language, materials
from termreview.projects.uploads import read_memories_again
from termreview.runs.models import Run
from termreview.runs.storing import make_current
from termreview.runs.tasks import erase_run


@transaction.atomic
def start_run(
    *,
    project: Project,
    user: User,
    material: Material,
    method: str = "auto",
    settings: Mapping[str, object] = {},
) -> Run:
    """Queue an extraction, unless the very same is under way: a double click costs nothing."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    wanted = {"kind": material.kind, "target_language": material.target_language, "method": method}
    for run in project.runs.filter(state__in=ACTIVE, **wanted):
        if run.settings == settings and run.material_stamp == material.stamp:
            return run
    run = project.runs.create(
        created_by=user, settings=dict(settings), material_stamp=material.stamp, **wanted
    )
    jobs.start(run)
    return run


def unread_materials(project: Project) -> list[Material]:
    """For each target language, its best kind of text, if no run has read or is reading it as it stands."""
    best = best_of_each_language(materials(project))
    runs = project.runs.filter(state__in=[*ACTIVE, State.DONE])
    read = list(runs.values_list("target_language", "material_stamp"))
    return [material for material in best if (material.target_language, material.stamp) not in read]


def extract_unread(*, project: Project, user: User) -> None:
    """The one-click way: the default method, for every language that has new text."""
    for material in unread_materials(project):
        start_run(project=project, user=user, material=material)


@transaction.atomic
def delete_run(run: Run) -> None:
    Run.objects.filter(pk=run.pk).update(state=State.CANCELLED, is_current=False)
    fill_vacancies(run.project)
    send_on_commit(erase_run, run.pk, run.attempt, queue=Queue.IMPORTS)


def follow_languages(project: Project) -> None:
    """Bring texts and runs in line with a changed list of target languages. Decisions are kept."""
    project.runs.current().exclude(target_language__in=project.run_languages).update(is_current=False)
    fill_vacancies(project)
    read_memories_again(project)


def fill_vacancies(project: Project) -> None:
    """Where a language has no run under review, fall back on its latest."""
    for code in project.run_languages:
        runs = project.runs.finished().filter(target_language=code)
        if not runs.current().exists() and (latest := runs.first()):
            make_current(latest)
