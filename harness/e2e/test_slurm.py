"""`gauntlet grade --slurm`: on real Slurm, and on a stand-in for the faults that it can't stage."""

import os
import re
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from slurm_cluster import slurm_cluster, wait_until

from support import SUM_C, needs

# Runs the array's tasks one after the other before it returns. Those in $DOOMED never start.
SBATCH = """#!/bin/bash
echo "$*" >>sbatch.log
while [[ $1 == -* ]]; do
  [[ $1 == --array=* ]] && tasks=${1#*=}
  [[ $1 == --output=* ]] && log=${1#*=}
  shift
done
tasks=${tasks%\\%*}
for range in ${tasks//,/ }; do
  for task in $(seq "${range%-*}" "${range#*-}"); do
    [[ $task == "$DOOMED" ]] && continue
    SLURM_ARRAY_JOB_ID=$$ SLURM_ARRAY_TASK_ID=$task sh "$@" &>"${log/\\%A-\\%a/$$-$task}"
  done
done
echo "$$"
"""


def write_class(gauntlet, pause=0):
    """Six made-up students. Each takes `pause` seconds a case, so a task can be caught midway."""
    for number in range(6):
        source = SUM_C.replace("a+b", f"a>{number % 3}?0:a+b")
        source = source.replace("printf", f"usleep({pause * 1_000_000 + number});printf")
        gauntlet.write(f"a class/s{number}/sum.c", "#include <unistd.h>\n" + source)
    problem = gauntlet.sum_problem()
    return ["grade", "a class", "--problem", problem, "--time-limit", "200", "--no-explain"]


def gradebook(gauntlet, folder):
    return (gauntlet.folder / folder / "gradebook.csv").read_text()


@pytest.fixture
def stand_in(gauntlet):
    gauntlet.write("bin/sbatch", SBATCH, 0o755)
    for tool in ("squeue", "scancel"):
        gauntlet.write(f"bin/{tool}", "#!/bin/sh\n", 0o755)
    return {"PATH": f"{gauntlet.folder}/bin:/usr/bin:/bin"}


def test_options_reach_sbatch_and_the_seed_reaches_only_the_tasks(gauntlet, stand_in):
    grade = [*write_class(gauntlet), "--seed", "hush hush", gauntlet.write("mailed.c", SUM_C)]
    options = ["--slurm-tasks", "3", "--slurm-at-once", "2", "--sbatch=--time=5 --comment='a b'"]
    gauntlet.run(*grade, "--out", "spread", "--slurm", *options, env=stand_in)
    gauntlet.run(*grade, "--out", "whole")
    assert gradebook(gauntlet, "spread") == gradebook(gauntlet, "whole")
    assert "mailed" in gradebook(gauntlet, "spread")
    assert "hush hush" in (gauntlet.folder / "spread/report.yaml").read_text()
    submitted = (gauntlet.folder / "sbatch.log").read_text()
    assert "--time=5 --comment=a b --array=1-3%2" in submitted and "hush" not in submitted


def test_a_task_that_always_dies_is_given_up_and_the_same_command_resumes(gauntlet, stand_in):
    grade = [*write_class(gauntlet), "--out", "out", "--slurm", "--slurm-tasks", "3"]
    done = gauntlet.run(*grade, env=stand_in | {"DOOMED": "2"}, expect=3)
    assert "shard 2 failed 3 times" in done.stderr
    assert re.findall(r"--array=(\S+)", (gauntlet.folder / "sbatch.log").read_text()) == [
        "1-3",
        "2",
        "2",
    ]
    assert not (gauntlet.folder / "out/gradebook.csv").exists()
    gauntlet.run(*grade, env=stand_in)
    assert "s5" in gradebook(gauntlet, "out")


def test_the_users_filters_do_not_reach_squeue(gauntlet, stand_in):
    gauntlet.write("bin/squeue", "#!/bin/sh\nenv >squeue.env\n", 0o755)
    filters = dict.fromkeys(("SQUEUE_PARTITION", "SQUEUE_NAMES", "SQUEUE_QOS"), "other")
    grade = [*write_class(gauntlet), "--out", "out", "--slurm", "--slurm-tasks", "1"]
    gauntlet.run(*grade, env=stand_in | filters)
    assert "SQUEUE_" not in (gauntlet.folder / "squeue.env").read_text()


def test_wrong_usage_is_explained(gauntlet, stand_in):
    grade = [*write_class(gauntlet), "--out", "out", "--slurm"]
    assert "--array" in gauntlet.run(*grade, "--sbatch=--array=1", env=stand_in, expect=2).stderr
    assert "--shard" in gauntlet.run(*grade, "--shard", "1/2", env=stand_in, expect=2).stderr
    assert "login node" in gauntlet.run(*grade, env={"PATH": "/nowhere"}, expect=2).stderr


@pytest.mark.full
@needs("slurmctld", "slurmd", "sbatch", "munged", "ip", "nsenter")
@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, for slurmd and a network namespace")
class TestOnSlurm:
    @pytest.fixture(scope="class")
    def cluster(self):
        # A short path, as it holds sockets.
        with tempfile.TemporaryDirectory() as folder, slurm_cluster(Path(folder)) as cluster:
            yield cluster

    def start(self, gauntlet, cluster, *arguments):
        return subprocess.Popen(
            [*cluster.enter, gauntlet.binary, *arguments, "--out", "slurm", "--slurm"],
            cwd=gauntlet.folder,
            env=gauntlet.environment(**cluster.variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def running_tasks(self, cluster):
        return cluster.ask("squeue", "--noheader", "--states=RUNNING", "--format=%i").split()

    def test_one_run_three_shards_and_a_killed_task_give_one_gradebook(self, gauntlet, cluster):
        grade = write_class(gauntlet, pause=2)
        with self.start(gauntlet, cluster, *grade, "--slurm-tasks", "3", "--rerun") as process:
            wait_until(lambda: list(gauntlet.folder.glob("slurm/*/shard-1/students/*/report.yaml")))
            (task,) = (task for task in self.running_tasks(cluster) if task.endswith("_1"))
            cluster.ask("scancel", "--signal=KILL", "--full", task)
            log = process.communicate(timeout=600)[0]
        assert process.returncode == 0 and "Resubmitted shards 1 " in log, log

        gauntlet.run(*grade, "--out", "whole", "--rerun")
        for shard in "123":
            gauntlet.run(*grade, "--out", shard, "--shard", f"{shard}/3")
        gauntlet.run("merge", *"123", "--out", "merged")
        assert len({gradebook(gauntlet, out) for out in ("slurm", "whole", "merged")}) == 1

    def test_ctrl_c_cancels_the_job(self, gauntlet, cluster):
        grade = write_class(gauntlet, pause=150)
        with self.start(gauntlet, cluster, *grade, "--slurm-tasks", "6") as process:
            wait_until(lambda: self.running_tasks(cluster))
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)
        assert process.returncode == -signal.SIGINT
        wait_until(lambda: not cluster.ask("squeue", "--noheader"), seconds=60)

    def test_a_refused_job_gives_slurms_reason(self, gauntlet, cluster):
        with self.start(gauntlet, cluster, *write_class(gauntlet), "--sbatch=-p absent") as process:
            log = process.communicate(timeout=60)[0]
        assert process.returncode == 2 and "invalid partition" in log.lower()
