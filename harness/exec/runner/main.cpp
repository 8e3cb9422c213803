// gauntlet-runner is a small, long-lived parent for untrusted programs. Its standard input is a
// socket to the judge. It is two processes: the keeper makes the namespaces, and the server runs
// programs in them. When the judge or one of the two dies, the other one ends every program that
// still runs.
#include <grp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "exec/protocol/channel.hpp"
#include "exec/runner/cell.hpp"
#include "exec/runner/spawn.hpp"
#include "exec/runner/system.hpp"
#include "exec/runner/usage.hpp"
#include "exec/runner/watch.hpp"
#include "support/empty_folder.hpp"

namespace gauntlet::exec {
namespace {

// Returns the socket, moved out of the way of the standard streams.
Fd detach_from_judge() {
  for (const std::string& name : names_in(open_subfolder(AT_FDCWD, "/proc/self/fd").get())) {
    const auto inherited = static_cast<int>(std::strtol(name.c_str(), nullptr, 10));
    if (inherited > STDERR_FILENO) ::close(inherited);
  }
  Fd socket(must(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "take the judge's socket"));
  ::setsid();
  ::umask(022);
  // Programs get default dispositions. The runner ends when the judge does, not by a signal.
  sigset_t blocked;
  ::sigemptyset(&blocked);
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) ::sigaddset(&blocked, signal);
  ::sigprocmask(SIG_SETMASK, &blocked, nullptr);
  return socket;
}

bool is_mapped(uid_t id, const char* map_file) {
  const std::string map = peek(map_file);
  if (map.empty()) return true;  // a kernel without user namespaces
  for (const char* rest = map.c_str(); rest[0] != '\0' && rest[1] != '\0';) {
    char* end = nullptr;
    const unsigned long first = std::strtoul(rest, &end, 10);
    std::strtoul(end, &end, 10);
    const unsigned long count = std::strtoul(end, &end, 10);
    if (id >= first && id - first < count) return true;
    if (end == rest) break;
    rest = end;
  }
  return false;
}

// A user id that no account and no other runner has. Containers may map only the first 65,536.
std::optional<uid_t> spare_user() {
  const auto pid = static_cast<uid_t>(::getpid());
  for (const uid_t id : {0x70000000U + pid, 40000U + pid % 20000}) {
    if (is_mapped(id, "/proc/self/uid_map") && is_mapped(id, "/proc/self/gid_map") &&
        ::setgroups(0, nullptr) == 0) {
      return id;
    }
  }
  return std::nullopt;
}

Plan make_plan(Message<Setup>& message) {
  Plan plan{.setup = message.header};
  for (const char* string : strings_in(message.text)) {
    if (string[0] == '+') plan.readable.emplace_back(string + 1);
    if (string[0] == '-') plan.hidden.emplace_back(string + 1);
    if (string[0] == '=') plan.folder = std::string(string + 1) + "/gauntlet-run-XXXXXX";
  }
  if (plan.setup.switch_user) plan.user = spare_user();
  if (!plan.folder.empty() && ::mkdtemp(plan.folder.data()) == nullptr) {
    must(-1, "make " + plan.folder);
  }
  return plan;
}

void map_ids(pid_t server, const Plan& plan) {
  const auto write_proc = [&](const char* name, const std::string& text) {
    const Fd file = must_open("/proc/" + std::to_string(server) + '/' + name, O_WRONLY);
    must(::write(file.get(), text.data(), text.size()), "map user ids");
  };
  const auto line = [](uid_t id) { return std::to_string(id) + ' ' + std::to_string(id) + " 1\n"; };
  const std::string spare = plan.user ? line(*plan.user) : "";
  write_proc("setgroups", "deny");
  write_proc("uid_map", line(::geteuid()) + spare);
  write_proc("gid_map", line(::getegid()) + spare);
}

// Both processes are subreapers, so whatever outlives its parent becomes their child.
void end_descendants(std::uint64_t pass) {
  const std::string own_child = "\nPPid:\t" + std::to_string(::getpid()) + '\n';
  while (::waitpid(-1, nullptr, WNOHANG | __WALL) >= 0) {
    for (const pid_t pid : all_processes()) {
      if (peek("/proc/" + std::to_string(pid) + "/status").find(own_child) != std::string::npos) {
        kill_group(pid, pass);
      }
    }
  }
}

// Like fork. Many clusters allow no network namespace. Programs cannot make a network socket in any
// tier, so that namespace is only a second defence.
pid_t fork_into_namespaces(bool& with_network) {
  constexpr unsigned long kNeeded =
      CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC | SIGCHLD;
  long pid = ::syscall(SYS_clone, kNeeded | CLONE_NEWNET, 0, 0, 0, 0);
  with_network = pid >= 0;
  if (!with_network) pid = ::syscall(SYS_clone, kNeeded, 0, 0, 0, 0);
  return static_cast<pid_t>(must(pid, "make namespaces"));
}

void run_server(const Plan& plan, int socket, bool has_network_namespace, Cell& cell) {
  ::prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  cell = build_cell(plan);
  // A dry run, so that a tier is never chosen whose last steps would fail.
  ::waitpid(spawn(cell, {.streams = {0, 1, 2}}).pid, nullptr, 0);

  std::string paths;
  append_string(paths, cell.program_path);
  append_string(paths, cell.scratch_path);
  const SetupReply reply{true, plan.user.value_or(::geteuid()), cell.landlock_abi,
                         has_network_namespace};
  send_message(socket, reply, paths, {cell.program.get(), cell.scratch.get()});
  serve_requests(cell, socket);
}

// Returns in both processes. Only the server's `cell` is filled in.
void keep_server(const Plan& plan, int socket, Cell& cell) {
  ::prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  int ends[2];
  must(::pipe2(ends, O_CLOEXEC), "make a pipe");
  const Fd go_reader(ends[0]);
  Fd go_writer(ends[1]);

  const bool namespaces = plan.setup.tier == Tier::namespaces;
  bool with_network = false;
  const pid_t server =
      namespaces ? fork_into_namespaces(with_network) : must(::fork(), "start a process");
  if (server == 0) {
    go_writer.reset();
    char go = 0;
    if (::read(go_reader.get(), &go, 1) == 1) run_server(plan, socket, with_network, cell);
    return;
  }
  if (namespaces) map_ids(server, plan);
  must(::write(go_writer.get(), "!", 1), "start the runner");
  ::waitpid(server, nullptr, 0);
}

int run_runner() {
  const Fd socket = detach_from_judge();
  auto setup = receive_message<Setup>(socket.get());
  if (!setup) throw std::runtime_error("this program is only for gauntlet to start");
  Plan plan;
  Cell cell;
  int exit_code = 0;
  try {
    plan = make_plan(*setup);
    keep_server(plan, socket.get(), cell);
  } catch (const std::exception& error) {
    send_message(socket.get(), SetupReply{}, error.what());
    exit_code = 1;
  }
  end_descendants(cell.pass);
  if (!plan.folder.empty()) remove_tree(plan.folder);
  return exit_code;
}

}  // namespace
}  // namespace gauntlet::exec

int main() {
  try {
    return gauntlet::exec::run_runner();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gauntlet-runner: %s\n", error.what());
    return 2;
  }
}
