"""boardgame.io and catanatron. The first run installs them in .peers/, apart from the product's environment."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from starledger.infra.local.programs import Postgres, free_port

HERE = Path(__file__).parent
HOME = HERE.parents[1] / ".peers"
CATANATRON = "catanatron==3.2.1"


def _run(*command, **how):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **how).stdout


def install():
    if not shutil.which("npm"):
        sys.exit("The ratios need Node 20 or later with npm, to run boardgame.io.")
    shutil.copytree(HERE / "boardgameio", HOME / "boardgameio", dirs_exist_ok=True)
    _run("npm", "install", "--no-package-lock", "--no-audit", "--ignore-scripts", cwd=HOME / "boardgameio")
    uv = Path(sys.executable).with_name("uv")
    _run(uv, "pip", "install", "--quiet", "--python", sys.executable, "--target", HOME / "catanatron", CATANATRON)


def boardgameio(matches, *flags):
    script = HOME / "boardgameio" / "load.js"
    report = json.loads(_run("node", script, "--matches", matches, "--port", free_port(), *flags))
    return {
        "commands_per_second": round(report["moves_per_s"]),
        "p50_ms": report["p50_ms"],
        "p99_ms": report["p99_ms"],
        "cpu_ms_per_command": {"node": report["server_cpu_ms_per_move"]},
        "client_cpu_ms_per_command": report["client_cpu_ms_per_move"],
        "megabytes": report["server_rss_mb"],
    }


def boardgameio_on_postgres(matches):
    with TemporaryDirectory() as folder, Postgres(Path(folder)) as postgres:
        return boardgameio(matches, "--pg", postgres.url())


def race_and_catanatron():
    """Both in one process."""
    path = {"PYTHONPATH": HOME / "catanatron"}
    return json.loads(_run(sys.executable, "-m", "tests.bench.catan", env=path, cwd=HOME.parent))
