"""Debian's Slurm as a cluster of one node, in a network namespace of its own. Needs root."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

CONFIGURATION = """ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
SlurmdUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
KillWait=5
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=node Default=YES State=UP
"""

# Slurm resolves no address on a machine that has only loopback. Both ends of the pair stay inside.
NETWORK = """ip link set lo up
ip link add near type veth peer name far
ip address add 192.0.2.1/24 dev near
ip link set near up
ip link set far up
echo ready
exec cat
"""


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return value


@dataclass
class Cluster:
    enter: list[str]  # put before a command to run it on the cluster's network
    variables: dict[str, str]

    def ask(self, *command):
        env = os.environ | self.variables
        return subprocess.run(
            [*self.enter, *command], env=env, capture_output=True, text=True, check=False
        ).stdout.strip()


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def slurm_cluster(folder):
    configuration = folder / "slurm.conf"
    host = socket.gethostname().split(".")[0]
    configuration.write_text(CONFIGURATION.format(host=host, folder=folder))
    key = folder / "munge.key"
    key.write_bytes(os.urandom(128))
    key.chmod(0o600)
    for name in ("state", "spool"):
        (folder / name).mkdir()

    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        network = stack.enter_context(running(["unshare", "--net", "sh", "-ec", NETWORK], **pipes))
        assert network.stdout.readline() == b"ready\n"
        enter = ["nsenter", f"--net=/proc/{network.pid}/ns/net"]
        cluster = Cluster(enter, {"SLURM_CONF": str(configuration)})

        def start(name, *arguments):
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            env = os.environ | cluster.variables
            stack.enter_context(
                running([*enter, name, *arguments], env=env, stdout=log, stderr=log)
            )

        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node")
        wait_until(lambda: cluster.ask("sinfo", "--noheader", "--format=%T") == "idle")
        try:
            yield cluster
        finally:
            cluster.ask("scancel", "--partition=main")
            wait_until(lambda: not cluster.ask("squeue", "--noheader"))
