"""A small course, and stand-ins that run each service's real entry script as the service would."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, field

import yaml

from support import SUM_C

# Each case's first number says which group it is of, so a test can look for it in any output.
SUM_PROBLEM = """format: gauntlet-problem/1
name: sum
limits: {time: 1}
reference: reference.c
generators: {pair: pair.c}
groups:
  - {name: sample, points: 10, reveal: cases, cases: [{name: one, text: "1 2\\n"}]}
  - name: random
    points: 20
    reveal: verdicts
    cases: [{name: drawn, generate: "pair {seed}"}, {name: kept, text: "7000001 5\\n"}]
  - {name: scored, points: 30, reveal: score, cases: [{name: covert, text: "7000002 5\\n"}]}
  - {name: final, points: 40, reveal: nothing, cases: [{name: covert, text: "7000003 5\\n"}]}
"""
PAIR_C = '#include <stdio.h>\nint main(int n, char** v) { printf("%.6s 1\\n", v[1]); }'
SECRETS = re.compile("700000[1-9]|covert|top-secret")
WRONG_C = SUM_C.replace("a+b", "a-b")
BROKEN_C = "int main(void) {\n  return missing;\n}\n"

CLASSROOM50 = {
    "GITHUB_ACTIONS": "true",
    "CLASSROOM": "cs1",
    "ASSIGNMENT": "lab1",
    "OWNER": "made-up",
    "ASSIGNMENT_TYPE": "individual",
    "SUBMISSION_TAG": "submit/2026-03-04T09-08-07Z-abc1234",
    "COMMIT_URL": "https://example.com/commit",
    "RELEASE_URL": "https://example.com/release",
}


def write_course(gauntlet, settings="", problem="./sum"):
    """Writes a teacher's course/ with the one problem above."""
    gauntlet.write("course/sum/gauntlet.yaml", SUM_PROBLEM)
    gauntlet.write("course/sum/reference.c", SUM_C)
    gauntlet.write("course/sum/pair.c", PAIR_C)
    head = f"format: gauntlet-assignment/1\nseed: top-secret\nproblems: [{problem}]\n"
    return gauntlet.write("course/assignment.yaml", head + settings)


def gradescope_metadata(
    created="2026-03-04T09:08:07.123456-08:00", due=None, own_due=None, partner=None
):
    due = due or "2026-03-04T23:59:00.000000-08:00"
    user = {"email": "made-up@example.com", "id": 1, "name": "Made Up", "sid": "0042"}
    if own_due:
        user["assignment"] = {"due_date": own_due}
    assignment = {"due_date": due, "late_due_date": None, "total_points": "100.0"}
    users = [user, {"id": 2, "name": partner}] if partner else [user]
    return json.dumps({"id": 1, "created_at": created, "assignment": assignment, "users": users})


def obeyed_commands(log):
    """The lines of a log that GitHub's runner would obey, besides the pause itself."""
    obeyed, token = [], None
    for line in log.splitlines():
        if token:
            token = None if line.strip() == f"::{token}::" else token
        elif line.strip().startswith("::stop-commands::"):
            token = line.strip().removeprefix("::stop-commands::")
        elif line.strip().startswith("::") or "##[" in line:
            obeyed.append(line)
    return obeyed


@dataclass
class Job:
    """A CI job on a machine where Gauntlet is not installed."""

    folder: object
    variables: dict = field(default_factory=dict)
    path: str = "/usr/bin:/bin"
    log: str = ""

    def run(self, *command, **variables):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env={"PATH": self.path, **{k: str(v) for k, v in (self.variables | variables).items()}},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=900,
            check=False,
        )
        self.log += done.stdout
        return done.returncode


def run_github_workflow(repository, temp):
    """Runs the `run` steps of the repository's own action. GitHub's own actions are skipped."""
    temp.mkdir(exist_ok=True)
    files = {"GITHUB_PATH": temp / "path", "GITHUB_STEP_SUMMARY": temp / "summary.md"}
    for file in files.values():
        file.write_text("")
    job = Job(repository, {"GITHUB_ACTIONS": "true", "RUNNER_TEMP": temp, **files})
    (workflow,) = (repository / ".github/workflows").iterdir()
    (steps,) = (each["steps"] for each in yaml.safe_load(workflow.read_text())["jobs"].values())
    (call,) = (step for step in steps if step["uses"].startswith("./"))
    action = yaml.safe_load((repository / call["uses"] / "action.yml").read_text())
    inputs = {name: given["default"] for name, given in action["inputs"].items()}
    values = {f"inputs.{name}": value for name, value in (inputs | call.get("with", {})).items()}
    values["runner.temp"] = str(temp)
    for step in (step for step in action["runs"]["steps"] if "run" in step):
        env = {
            name: re.sub(r"\$\{\{ (\S+) \}\}", lambda found: values[found[1]], value)
            for name, value in step.get("env", {}).items()
        }
        job.path = ":".join([*files["GITHUB_PATH"].read_text().splitlines(), job.path])
        if code := job.run("bash", "-eo", "pipefail", "-c", step["run"], **env):
            return code, job
    return 0, job


def run_gitlab_pipeline(repository):
    (spec,) = yaml.safe_load((repository / ".gitlab-ci.yml").read_text()).values()
    variables = {
        k: v.replace("$CI_PROJECT_DIR", str(repository)) for k, v in spec["variables"].items()
    }
    job = Job(repository, {"GITLAB_CI": "true", "TMPDIR": repository.parent, **variables})
    return job.run("bash", "-eo", "pipefail", "-c", "\n".join(spec["script"])), job


def run_classroom50(bundle, checkout, cache):
    job = Job(checkout, {**CLASSROOM50, "GAUNTLET_CACHE_DIR": cache})
    return job.run(sys.executable, bundle / "autograder.py"), job


def build_gradescope_image(bundle, root):
    """Lays out /autograder in `root`, and runs setup.sh."""
    for folder in ("submission", "results"):
        (root / folder).mkdir(parents=True)
    job = Job(root)
    assert job.run("unzip", "-q", bundle, "-d", "source") == 0, job.log
    assert job.run("cp", "source/run_autograder", ".") == 0, job.log
    assert job.run("bash", root / "source/setup.sh") == 0, job.log
    (root / "submission_metadata.json").write_text(gradescope_metadata())
    return job
