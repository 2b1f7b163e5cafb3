"""Builds the image with Buildah, which needs no engine, and has it serve a client."""

import json
import os
import subprocess

import pytest

from programs import ROOT, Program, accepts, free_port, wait_until


def buildah(*arguments):
    return subprocess.check_output(["buildah", *map(str, arguments)], text=True).strip()


class Contained(Program):
    def kill(self):
        """Buildah passes SIGTERM on, whereas SIGKILL would leave the server running."""
        if self.process:
            self.stop()


@pytest.fixture
def container(request):
    base = request.config.getoption("--base_image")
    if not base:
        pytest.skip("it takes minutes: give --base_image=debian:12-slim")
    image = "localhost/wend-test"
    micromamba = request.config.getoption("--micromamba_image")
    images = [f"--build-arg=BASE={base}", f"--build-arg=MICROMAMBA={micromamba}"]
    buildah("bud", "--format=docker", *images, f"--tag={image}", ROOT)
    name = buildah("from", image)
    yield name
    buildah("rm", name)


def test_the_image_is_healthy_serves_a_client_and_keeps_worlds_in_its_volume(
    container, launch, tmp_path
):
    config = json.loads(buildah("inspect", container))["Docker"]["config"]
    (volume,) = config["Volumes"]
    port = free_port()
    options = [
        "--network=host",
        f"--volume={ROOT}/maps:/maps:ro",
        f"--env=WEND_LISTEN=127.0.0.1:{port}",
        f"--env=WEND_HTTP_LISTEN=127.0.0.1:{free_port()}",
        "--env=WEND_TOKEN=sesame",
    ]
    run = ["run", *options, container, "--"]
    wend = [*run, "wend", f"--server=127.0.0.1:{port}"]
    health_check = [*run, "sh", "-c", config["Healthcheck"]["Test"][1]]
    assert buildah(*run, "id", "-u") == "10001"
    with pytest.raises(subprocess.CalledProcessError):
        buildah(*health_check)

    command = ["buildah", *run, *config["Entrypoint"]]
    server = launch(Contained(command, tmp_path / "server", lambda: accepts(port), os.environ))
    assert buildah(*health_check) == "ready"
    buildah(*wend, "load", "/maps/town.txt")
    assert "worlds.db" in buildah(*run, "ls", volume).split()
    server.stop()
    wait_until(lambda: not accepts(port))
    server.start()
    assert json.loads(buildah(*wend, "bench", "town", "--json"))["found"] > 0
