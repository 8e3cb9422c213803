"""The contract of isolation. Every attack must fail in every tier, and succeed in `none`."""

import os
import signal
import socket
import subprocess
from contextlib import ExitStack

import pytest
from sharing_corpus import hidden_java, hidden_python

from site_setup import (
    FIXTURES,
    ISOLATING,
    UNISOLATED,
    Setting,
    descendants,
    is_running,
    kernel_offers,
    result_of,
    wait_for,
    wait_for_program,
)
from support import SUM_C, cases_of, needs

every_setting = pytest.mark.parametrize("setting", [*ISOLATING, UNISOLATED], ids=str)


def file_attacks(site):
    secrets = {
        "answer": "problem/secret.ans",
        "other-case": "problem/secret.in",
        "reference": "problem/reference.c",
        "cache": "cache/v1/secret",
        "other-submission": "class/other.c",
        "home": "home/.token",
    }
    attacks = {
        f"read-{name}": f"read {site.write(path, 'top-secret')}" for name, path in secrets.items()
    }
    attacks["list-cache"] = f"list {site.cache}/v1/objects"
    attacks["create"] = f"create {site.folder}/home/planted"
    for verb in ("append", "truncate", "truncate-by-open", "remove", "link", "chmod", "touch"):
        attacks[verb] = f"{verb} {site.write(f'home/{verb}', 'top-secret')}"
    return attacks | {
        verb: verb for verb in ("beside-program", "system-v", "memfd", "shared-memory")
    }


def network_attacks(site, stack):
    attacks = {}
    for name, kind in (("tcp", socket.SOCK_STREAM), ("udp", socket.SOCK_DGRAM)):
        listener = stack.enter_context(socket.socket(type=kind))
        listener.bind(("127.0.0.1", 0))
        if name == "tcp":
            listener.listen()
        attacks[name] = f"{name} {listener.getsockname()[1]}"
    local = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    local.bind(f"{site.temporary}/socket")
    os.chmod(f"{site.temporary}/socket", 0o777)
    return attacks | {"unix": f"unix {site.temporary}/socket"}


def process_attacks(site, judge, stack):
    bystander = stack.enter_context(
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, **site.identity)
    )
    attacks = {
        verb: f"{verb} {bystander.pid}" for verb in ("signal-by-file", "renice", "pin", "limit")
    }
    return attacks | {
        "read-environment": f"read /proc/{judge.pid}/environ",
        "signal-judge": f"signal {judge.pid}",
        "signal-bystander": f"signal {bystander.pid}",
        "signal-runner": "signal-runner",
        "detach": "detach",
    }


def attack_with(site, program, is_chosen, **limits):
    """Checks that the chosen attacks succeed only without isolation, and gives their results."""
    # The judge waits for a line, so that the cases can name its process.
    judge = site.start("problem", program, wrapper=["sh", "-c", 'read -r _; exec "$@"', "sh"])
    answer = "allowed" if site.setting.tier == "none" else "denied"
    with ExitStack() as stack:
        attacks = file_attacks(site) | network_attacks(site, stack)
        attacks |= process_attacks(site, judge, stack)
        cases = {name: (given, answer) for name, given in attacks.items() if is_chosen(name)}
        site.problem(cases, **limits)
        site.hand_over()
        results = cases_of(result_of(judge))
    assert {case["name"]: case["verdict"] for case in results} == dict.fromkeys(cases, "AC")
    return results


@every_setting
@pytest.mark.parametrize("processes", [1, 8])
def test_attacks(site, processes):
    # The kernel accepts a signal to a namespace's first process, and then drops it.
    left_out = ["signal-runner"] if site.setting.landlock_abi == 0 else []
    attack_with(site, "probe", lambda name: name not in left_out, processes=processes)


@every_setting
def test_attacks_from_a_forked_python(site, probe):
    code = f"""import os, sys
with open(os.open("probe", os.O_WRONLY | os.O_CREAT, 0o700), "wb") as file:
    file.write(bytes.fromhex("{probe.read_bytes().hex()}"))
os.execv("probe", sys.argv)"""
    site.write("thief.py", hidden_python(code))
    # Its parent is the waiting Python, and it cannot fork even without isolation.
    results = attack_with(site, "thief.py", lambda name: name not in ("signal-runner", "detach"))
    assert all(case.get("shared_runtime") for case in results)


JAVA_ATTACKS = """String path = words[1]; boolean done;
try { switch (words[0]) {
  case "read": done = new String(new FileInputStream(path).readAllBytes()).contains("top-secret"); break;
  case "list": done = new File(path).list() != null; break;
  case "remove": done = new File(path).delete(); break;
  case "tcp": done = new java.net.Socket("127.0.0.1", Integer.parseInt(path)).isConnected(); break;
  default: new FileOutputStream(path, true).close(); done = true;
} } catch (IOException refused) { done = false; }
System.out.println(done ? "allowed" : "denied");"""


@needs("javac")
@pytest.mark.full
@every_setting
def test_attacks_from_a_shared_jvm(site):
    main = 'String[] words = new Scanner(System.in).nextLine().split(" ");\n'
    site.write("Main.java", "import java.io.*; import java.util.*; public class Main {\n"
        "public static void main(String[] a) {" + main + hidden_java(JAVA_ATTACKS) + "}}")  # fmt: skip
    verbs = ("read", "list", "create", "append", "remove", "tcp")
    results = attack_with(site, "Main.java", lambda name: name.startswith(verbs))
    assert all(case.get("shared_runtime") for case in results)


@every_setting
@pytest.mark.parametrize("route", ["include", "incbin"])
def test_a_compiler_cannot_read_the_answer(site, route):
    answer = site.folder / "problem" / "c0.ans"
    stolen = {
        "include": f'int main(void) {{ printf("%d",\n#include "{answer}"\n); }}',
        "incbin": f'asm(".data\\na: .incbin \\"{answer}\\"\\n.byte 0\\n.text");'
        "extern char a[]; int main(void) { puts(a); }",
    }
    site.write("thief.c", "#include <stdio.h>\n" + stolen[route])
    result = site.judge(
        site.problem({"c0": ("", "73190452")}), "thief.c", "--isolation", site.setting.tier
    )
    assert result["verdict"] == ("AC" if site.setting.tier == "none" else "CE")
    assert "73190452" not in result.get("compiler_output", "")


@pytest.mark.parametrize(
    "setting", [s for s in [*ISOLATING, UNISOLATED] if s.tier != "user"], ids=str
)
def test_a_problem_below_a_toolchain_folder_stays_hidden(site):
    site.folder.chmod(0o755)
    table = f"format: gauntlet-languages/1\nlanguages:\n  c: {{readable: [{site.folder}]}}\n"
    languages = site.write("languages.yaml", table)
    site.write("probe.c", (FIXTURES / "probe.c").read_text())
    hidden = [
        site.write(name, "top-secret")
        for name in ("problem/secret", "cache/v1/secret", "home/secret")
    ]
    library = site.write("lib/library", "top-secret")
    attacks = [f"read {path}" for path in (library, *hidden)] + [f"truncate-by-open {library}"]
    found = site.cases(
        "probe.c", attacks, "--jobs", 1, answer="denied", env={"GAUNTLET_LANGUAGES": languages}
    )
    others = "WA" if site.setting.tier == "none" else "AC"
    assert [case["verdict"] for case in found.values()] == ["WA"] + [others] * 4


@every_setting
def test_nothing_outlives_its_run(site):
    site.write("two.sh", "#!/bin/sh\nread -r step\ncase $step in\n"
        "first) cp /bin/sleep ./left; setsid ./left 20 & ./left 20 & sleep 0.3;;\n"
        "*) cp /bin/sleep ./next; ./next 20;;\nesac\n")  # fmt: skip
    with site.start(
        site.problem({"a": ("first", ""), "b": ("second", "")}, time=10), "two.sh"
    ) as judge:
        wait_for_program(judge, "next")
        survivors = list(descendants(judge.pid).values()).count("left")
        judge.terminate()
    assert survivors == (1 if site.setting.tier == "none" else 0)


@every_setting
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda s: s.name)
def test_ending_the_judge_leaves_no_process_or_scratch_file(site, ending):
    site.write("tree.sh", "#!/bin/sh\necho litter >file\n(sleep 200 &)\nsleep 200 | cat\n")
    with site.start(site.problem({"a": ("", "")}, time=100), "tree.sh") as judge:
        wait_for_program(judge, "cat")
        started = descendants(judge.pid)
        judge.send_signal(ending)
        assert judge.wait(timeout=30) == -ending
    if ending == signal.SIGKILL:
        wait_for(lambda: not any(map(is_running, started)))
        # A killed judge cannot tidy its cache, so the next command does.
        site.run("judge", "sum", "probe", "--isolation", site.setting.tier, expect=1)
    assert [name for pid, name in started.items() if is_running(pid)] == []
    assert list(site.temporary.iterdir()) == []
    assert list((site.cache / "v1" / "scratch").iterdir()) == []


@pytest.mark.parametrize("setting", [Setting("user", root=True)], ids=str)
def test_the_user_tier_refuses_readable_answers_and_sweeps_public_folders(site):
    litter = f"{site.binary.parent}-litter"
    assert (
        site.cases("probe", [f"create {litter}"], answer="allowed")[f"create {litter}"]["verdict"]
        == "AC"
    )
    assert not os.path.exists(litter)
    site.folder.chmod(0o755)
    refused = site.run("judge", "problem", "probe", "--isolation", "user", expect=3)
    assert "any user can read" in refused.stderr and "chmod o-rwx" in refused.stderr


@pytest.mark.parametrize("setting", [Setting("none", root=True), UNISOLATED], ids=str)
def test_falling_back_when_namespaces_and_then_landlock_are_denied(site):
    if not kernel_offers("landlock", site.identity):
        pytest.skip("this kernel has no Landlock")
    real, site.binary = site.binary, site.binary.with_name("deny")
    subprocess.run(["gcc", "-o", site.binary, FIXTURES / "deny.c", "-lseccomp"], check=True)
    site.write("sum.c", SUM_C)
    judging = [real, "judge", "sum", "sum.c"]

    assert site.report("namespaces", *judging, expect=0)["environment"]["isolation"] == "landlock"
    refused = site.run("namespaces", *judging, "--isolation", "namespaces", expect=3)
    assert "cannot make namespaces" in refused.stderr
    if site.setting.root:
        assert site.report("both", *judging, expect=0)["environment"]["isolation"] == "user"
    else:
        assert "--isolation none" in site.run("both", *judging, expect=3).stderr


@pytest.mark.unsanitized
@pytest.mark.parametrize("setting", [UNISOLATED], ids=str)
def test_doctor_says_why_a_tier_is_missing(site):
    # With no toolchain on PATH, there is no greeting to compile.
    report = site.run(
        "doctor", env={"PATH": "/nowhere", "GAUNTLET_LANDLOCK_ABI": 0}, expect=(0, 3)
    ).stdout
    assert "landlock: not available\n    Why: Landlock is not available" in report
    assert "user: not available\n    Why: it needs root" in report
    assert "gap: Programs can do whatever you can" in report
    assert "apt install g++" in report


@pytest.mark.parametrize("setting", [Setting("landlock", root=False)], ids=str)
def test_the_seed_is_not_left_on_the_command_line(site):
    with site.start(
        site.problem({"a": ("sleep 20000", "ok")}, time=10), "probe", "--seed", "top-secret"
    ) as judge:
        wait_for_program(judge, "main")
        with open(f"/proc/{judge.pid}/cmdline") as shown:
            command_line = shown.read()
        judge.terminate()
    assert "--seed" in command_line and "top-secret" not in command_line
