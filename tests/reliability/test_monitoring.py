"""The dashboard and the alerts, against a real Prometheus that scrapes a real server."""

import itertools
import json
import math
import re
import shutil
import subprocess
import urllib.parse

import pytest
import yaml

from load import TOWN
from match import play
from programs import ROOT, Program, free_port, http_get, wait_until

FILES = ROOT / "deploy/helm/wend/files"
DASHBOARD = json.loads((FILES / "dashboard.json").read_text())
ALERTS = yaml.safe_load((FILES / "alerts.yml").read_text())["groups"][0]["rules"]


class Prometheus(Program):
    """With the shipped settings, but for its target and a quicker pace."""

    def __init__(self, folder, server):
        self.port = free_port()
        listen = f"--web.listen-address=127.0.0.1:{self.port}"
        command = ["prometheus", "--config.file=settings.yml", "--storage.tsdb.path=data", listen]
        super().__init__(command, folder, lambda: http_get(self.port, "/-/ready"))
        settings = yaml.safe_load((ROOT / "deploy/prometheus/prometheus.yml").read_text())
        settings["global"]["scrape_interval"] = "1s"
        targets = settings["scrape_configs"][0]["static_configs"][0]["targets"]
        targets[:] = [f"127.0.0.1:{server.http_port}"]
        (folder / "settings.yml").write_text(yaml.dump(settings))
        shutil.copy(FILES / "alerts.yml", folder)

    def get(self, path, **query):
        page = http_get(self.port, f"/api/v1/{path}?{urllib.parse.urlencode(query)}")
        return json.loads(page)["data"]

    def has_data(self, query):
        values = [float(x["value"][1]) for x in self.get("query", query=query)["result"]]
        return bool(values) and all(map(math.isfinite, values))


def test_every_query_returns_data(serve, launch, tmp_path):
    server = serve()
    prometheus = launch(Prometheus(tmp_path / "prometheus", server))
    server.caller.load("town", TOWN)

    (variable,) = (x["query"] for x in DASHBOARD["templating"]["list"] if x["type"] == "query")
    series, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", variable).groups()
    (instance,) = wait_until(lambda: prometheus.get(f"label/{label}/values", **{"match[]": series}))
    queries = [
        target["expr"].replace("$instance", instance).replace("$__rate_interval", "1m")
        for panel in DASHBOARD["panels"]
        for target in panel.get("targets", [])
    ]
    assert len(queries) > 20
    # An alert that is not firing gives nothing, but its measure must give something.
    measures = [re.split(r"[>=]=? [\d.]+\s*$", rule["expr"])[0] for rule in ALERTS]
    queries += [measure for measure in measures if not measure.startswith("absent")]
    seeds = itertools.count()

    def all_have_data():
        play(server.caller, "town", next(seeds))
        queries[:] = itertools.filterfalse(prometheus.has_data, queries)
        return not queries

    try:
        wait_until(all_have_data, seconds=60)
    except TimeoutError:
        pytest.fail(f"these give no data: {queries}")
    assert len(prometheus.get("rules")["groups"][0]["rules"]) == len(ALERTS)


def test_alerts_fire_when_they_should():
    tests = ROOT / "deploy/prometheus/alerts_test.yml"
    subprocess.run(["promtool", "test", "rules", tests], check=True)
    assert all(rule["alert"] in tests.read_text() for rule in ALERTS)


def test_the_series_keep_prometheus_conventions(serve):
    page = http_get(serve().http_port, "/metrics")
    subprocess.run(["promtool", "check", "metrics"], input=page, text=True, check=True)
