import subprocess
import sys
import zipfile

import psutil

from benchmarks.serving import free_port, id3lab, serving
from tests.data.test_read import CLEAN
from tests.support import ROOT, program


def test_by_default_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_streamlit_run_works_from_a_wheel_outside_the_checkout(visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist()} == {
            "id3core",
            "id3lab-0.1.0.dist-info",
        }
        wheel.extractall(tmp_path)
    port = free_port()
    start = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r}); from id3core import cli; "
        f"assert cli.APP_FOLDER.is_relative_to({str(tmp_path)!r}); cli.main()"
    )
    with serving(
        [sys.executable, "-c", start, "--port", str(port), "--no-browser"], port
    ) as server:
        visit("?dataset=xor&step=1", address=server.address).sees("splits anyway").click(
            "Handouts", "link"
        )


def test_two_processes_behind_nginx(visit, tmp_path):
    nginx, ports = program("nginx"), {usual: free_port() for usual in ("8511", "8512", "8080")}
    settings = (ROOT / "docs" / "nginx.conf").read_text()
    for usual, port in ports.items():
        settings = settings.replace(f":{usual};", f":{port};")
    (tmp_path / "nginx.conf").write_text(settings)
    command = [nginx, "-p", tmp_path, "-c", "nginx.conf"]
    with id3lab(ports["8511"]), id3lab(ports["8512"]), serving(command, ports["8080"]) as proxy:
        for _ in range(4):  # an upload and a download fail unless they reach the visitor's process
            screen = visit("data", address=proxy.address).upload(CLEAN).sees("Read 8 rows")
            screen.click("Step through", "link").press("PageDown").sees("counting").click(
                "Data", "link"
            )
            assert (
                screen.download("Download CSV").decode("utf-8-sig").splitlines()
                == CLEAN.splitlines()
            )
            screen.page.close()
