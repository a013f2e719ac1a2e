from tests.fixtures.services import wait_until


def test_two_workers_share_the_target_languages_and_others_take_over_from_them(new_site):
    site = new_site("team").start("--queues", "imports", "quick")
    project = site.new_project(targets=("en", "nl"))
    first, second = (site.launch("worker", "--queues", "extraction") for _ in range(2))
    with project.slow_text():
        project.extract()
        wait_until(lambda: project.runs() == [("running",), ("running",)])
        first.popen.kill()
        second.popen.kill()
    for _ in range(2):
        site.launch("worker", "--queues", "extraction")
    site.let_time_pass()
    assert project.await_end() == ["done", "done"]
    assert project.stored_candidates() == project.runs("candidate_count")
