from contextlib import closing
from http.client import HTTPConnection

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


def test_behind_a_proxy_pages_need_https_and_the_health_check_does_not(new_site):
    site = new_site("laptop")
    server = site.launch("serve", "--port", site.port, "--queues", TERMREVIEW_URL="https://terms.example.org")
    assert server.printed(r"(\S+)/setup/") == server.url == "https://terms.example.org"

    def ask(path, scheme, host="terms.example.org"):
        with closing(HTTPConnection("127.0.0.1", site.port)) as connection:
            connection.request("GET", path, headers={"Host": host, "X-Forwarded-Proto": scheme})
            return connection.getresponse()

    assert ask("/login/", "http").getheader("Location") == "https://terms.example.org/login/"
    assert "Secure" in ask(server.printed(r"(/setup/\S+)"), "https").getheader("Set-Cookie")
    assert ask("/login/", "https", host="other.example.org").status == 400
    assert ask("/health", "http").status == 200


def test_a_port_in_use_gets_one_sentence(new_site):
    site = new_site("laptop").start("--queues")
    second = site.command("serve", "--port", str(site.port))
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "Try another --port" in second.stderr
