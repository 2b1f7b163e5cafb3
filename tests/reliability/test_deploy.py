"""The Helm chart and the Compose file, as far as they can be tried with no cluster or Docker."""

import json
import re
import shutil
import subprocess

import pytest
import yaml

from programs import ROOT, http_get, wait_until
from stores import Haproxy
from wend_server import BIN

CHART = ROOT / "deploy/helm/wend"
COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
needs_helm = pytest.mark.skipif(not shutil.which("helm"), reason="helm is not on PATH")


def helm(*arguments):
    done = subprocess.run(["helm", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        raise ValueError(done.stdout + done.stderr)
    return done.stdout


def render(*settings):
    """The chart's objects, by kind and name."""
    values = [f"--set-json={setting}" for setting in settings]
    text = helm("template", "game", CHART, "--namespace=eu", "--kube-version=1.30.0", *values)
    return {(x["kind"], x["metadata"]["name"]): x for x in yaml.safe_load_all(text) if x}


def container_of(workload):
    (container,) = workload["spec"]["template"]["spec"]["containers"]
    return container


def assert_are_flags(variables):
    usage = subprocess.check_output([BIN / "wend-server", "--help"], text=True)
    assert {x for x in variables if x.startswith("WEND_")} <= set(re.findall(r"WEND_\w+", usage))


@needs_helm
def test_the_chart_passes_lint():
    helm("lint", "--strict", "--kube-version=1.30.0", CHART, "--set=monitoring.enabled=true")


@needs_helm
def test_every_pod_has_probes_and_limits_and_every_selector_finds_one():
    objects = render("monitoring.enabled=true")
    workloads = [x for (kind, _), x in objects.items() if kind in ("Deployment", "StatefulSet")]
    assert len(workloads) == 3
    for container in map(container_of, workloads):
        assert {"livenessProbe", "readinessProbe"} <= container.keys()
        assert container["resources"]["limits"]["memory"]

    pods = [workload["spec"]["template"]["metadata"]["labels"] for workload in workloads]
    selectors = [x["spec"]["selector"] for x in objects.values() if "selector" in x.get("spec", {})]
    assert all(selector.get("matchLabels", selector) in pods for selector in selectors)
    assert ("PodDisruptionBudget", "game-wend-server") in objects

    monitor, service = (
        objects["ServiceMonitor", "game-wend"],
        objects["Service", "game-wend-server"],
    )
    assert monitor["spec"]["selector"]["matchLabels"] == service["metadata"]["labels"]
    assert service["metadata"]["labels"][monitor["spec"]["jobLabel"]] == "wend"
    assert objects["PrometheusRule", "game-wend"]["spec"]["groups"]
    assert json.loads(objects["ConfigMap", "game-wend-dashboard"]["data"]["wend.json"])["panels"]


@needs_helm
def test_the_shipped_settings_are_used_with_a_line_for_each_replica():
    objects = render("replicas=5")
    settings = objects["ConfigMap", "game-wend-haproxy"]["data"]
    settings |= objects["ConfigMap", "game-wend-valkey"]["data"]
    for name in ["haproxy.cfg", "valkey.conf"]:
        assert settings[name] == (CHART / "files" / name).read_text()
    hosts = [f"game-wend-server-{i}.game-wend-server.eu.svc.cluster.local" for i in range(5)]
    for port in (7470, 7471):
        assert re.findall(rf"(?m)^  server \S+ (\S+):{port}\b", settings["replicas.cfg"]) == hosts


@needs_helm
def test_haproxy_serves_with_the_list_that_the_chart_renders(serve, launch, connect, tmp_path):
    listing = render("replicas=4")["ConfigMap", "game-wend-haproxy"]["data"]["replicas.cfg"]
    proxy = launch(Haproxy(tmp_path / "haproxy", [serve()] * 4, listing))
    assert connect(proxy).list_worlds() == []
    assert wait_until(lambda: http_get(proxy.http_port, "/readyz")) == "ready\n"


@needs_helm
def test_the_server_takes_the_flags_that_the_chart_gives(serve):
    objects = render('flags={"max_agents": 2000000, "threads": 3, "route_cache_mb": 0}')
    container = container_of(objects["StatefulSet", "game-wend-server"])
    assert_are_flags(variable["name"] for variable in container["env"])
    assert "--route_cache_mb=0" in container["args"]
    server = serve(*container["args"])
    assert server.metric("wend_threads") == 3
    assert json.loads(server.log().splitlines()[0])["level"]


@needs_helm
def test_a_store_of_ones_own_replaces_valkey():
    objects = render("valkey.enabled=false", 'existingSecret="mine"')
    assert not any(kind == "Secret" or "valkey" in name for kind, name in objects)
    store = container_of(objects["StatefulSet", "game-wend-server"])["env"][-1]
    assert store["valueFrom"]["secretKeyRef"] == {"name": "mine", "key": "store-url"}


@needs_helm
@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("replicas=0", "replicas"),
        ("replica=3", "replica"),
        ("flags.no_auth=true", "no_auth"),
        ("valkey.enabled=false", "existingSecret"),
    ],
)
def test_bad_values_are_named(setting, named):
    with pytest.raises(ValueError, match=named):
        render(setting)


def test_compose_listens_on_loopback_and_mounts_what_exists():
    services = COMPOSE["services"].values()
    assert all(port.startswith("127.0.0.1:") for x in services for port in x["ports"])
    sources = [mount.split(":")[0] for service in services for mount in service["volumes"]]
    assert all(x in COMPOSE["volumes"] or (ROOT / "deploy" / x).exists() for x in sources)


def test_the_server_starts_as_compose_starts_it(serve):
    environment = {**COMPOSE["services"]["wend"]["environment"], "WEND_WORLDS_DIR": ROOT / "maps"}
    assert_are_flags(environment)
    assert serve(environment=environment).caller.call("GetWorld", world="town").world.read_only
