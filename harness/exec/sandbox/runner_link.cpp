#include "exec/sandbox/runner_link.hpp"

#include <fcntl.h>
#include <sys/statvfs.h>

#include <algorithm>

#include "exec/protocol/channel.hpp"
#include "exec/sandbox/visibility.hpp"
#include "support/empty_folder.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::exec {
namespace {

// Reaches a folder that has no path in our mount namespace.
fs::path path_through(const Fd& folder) { return "/proc/self/fd/" + std::to_string(folder.get()); }

std::pair<Setup, std::string> setup_message(Tier tier, std::vector<fs::path> hidden,
                                            const Command& like) {
  const std::vector<fs::path> readable = readable_paths(like.readable);
  Setup setup{.tier = tier,
              .may_fork = like.limits.processes > 1,
              .scratch_bytes = like.limits.scratch_bytes};
  setup.landlock_abi = static_cast<int>(
      parse_integer(environment_variable("GAUNTLET_LANDLOCK_ABI").value_or("")).value_or(1000));
  setup.switch_user = ::geteuid() == 0 && tier != Tier::none;
  if (tier == Tier::landlock) {
    // Another user could not reach a toolchain in root's home folder. In that case programs stay
    // root, which Landlock confines as well.
    setup.switch_user &= std::ranges::all_of(readable, is_open_to_others);
  }

  std::string text;
  if (tier != Tier::namespaces) {
    hidden.push_back(runner_parent_folder(setup.switch_user));
    append_string(text, "=" + hidden.back().string());
  }
  for (const fs::path& path : readable) append_string(text, "+" + path.string());
  for (const fs::path& path : hidden) {
    const bool needs_hiding =
        std::ranges::any_of(readable, [&](const fs::path& open) { return is_within(path, open); });
    if (needs_hiding) append_string(text, "-" + path.string());
  }
  return {setup, text};
}

bool same_time(const timespec& left, const timespec& right) {
  return left.tv_sec == right.tv_sec && left.tv_nsec == right.tv_nsec;
}

// In the `user` tier, nothing keeps a program out of the folders that everyone may write to.
void sweep_public_folders(uid_t user) {
  for (const char* name : {"/tmp", "/var/tmp", "/dev/shm", "/run/lock"}) {
    const Fd folder = open_subfolder(AT_FDCWD, name);
    for (const std::string& entry : names_in(folder.get())) {
      struct stat status{};
      if (::fstatat(folder.get(), entry.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
          status.st_uid == user) {
        remove_tree(fs::path(name) / entry);
      }
    }
  }
}

}  // namespace

RunnerLink::RunnerLink(Tier tier, const std::vector<fs::path>& hidden, const Command& like)
    : tier_(tier), readable_(like.readable), limits_(like.limits) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_errno("make a socket pair");
  }
  socket_ = Fd(ends[0]);
  {
    const Fd far_end(ends[1]);
    const Fd null = open_file("/dev/null", O_WRONLY);
    process_.emplace(std::vector<std::string>{runner_executable()},
                     ChildProcess::Streams{far_end.get(), null.get(), null.get()}, false);
  }
  const auto [setup, paths] = setup_message(tier, hidden, like);
  if (!send_message(socket(), setup, paths)) throw_errno("reach the runner");
  auto reply = receive_message<SetupReply>(socket());
  if (!reply) throw MachineError("the runner died while setting up");
  if (!reply->header.ready) throw MachineError(reply->text);

  const std::vector<char*> folders = strings_in(reply->text);
  program_path_ = folders.at(0);
  scratch_path_ = folders.at(1);
  setup_ = reply->header;
  program_mount_ = std::move(reply->descriptors[0]);
  program_ = open_subfolder(program_mount_.get(), ".");
  scratch_ = std::move(reply->descriptors[1]);
  reset_scratch();
}

RunnerLink::~RunnerLink() {
  hang_up();
  process_.reset();
  // The runner removes its own folder, unless it was killed.
  if (tier_ != Tier::namespaces) remove_tree(fs::path(scratch_path_).parent_path());
}

void RunnerLink::hang_up() { socket_.reset(); }

bool RunnerLink::suits(const Command& command) const {
  return readable_ == command.readable && limits_.scratch_bytes == command.limits.scratch_bytes &&
         (limits_.processes > 1) == (command.limits.processes > 1);
}

fs::path RunnerLink::scratch() const { return path_through(scratch_); }

void RunnerLink::stage_program(const fs::path& folder) {
  staged_.reset();
  if (!empty_folder(program_.get())) throw_errno("replace the previous program");
  const fs::path target = path_through(program_);
  if (!folder.empty()) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      const fs::path copy = target / entry.path().lexically_relative(folder);
      if (entry.is_directory()) {
        fs::create_directory(copy);
      } else {
        Content::of_file(entry.path()).write_to(copy);
      }
      fs::permissions(copy, static_cast<fs::perms>(0755));
    }
  }
  staged_ = folder;
}

void RunnerLink::place_files(const std::map<std::string, Content>& files) {
  if (files.empty()) return;
  for (const auto& [name, content] : files) {
    const fs::path relative = fs::path(name).lexically_normal();
    if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") {
      throw MachineError("the file name '" + name + "' leads out of the working folder");
    }
    if (name.ends_with('/')) {
      fs::create_directories(scratch() / relative);
    } else {
      content.write_to(scratch() / relative);
    }
  }
  for (const auto& entry : fs::recursive_directory_iterator(scratch())) {
    fs::permissions(entry.path(), static_cast<fs::perms>(0755));
    if (setup_.uid != ::geteuid() && ::chown(entry.path().c_str(), setup_.uid, setup_.uid) != 0) {
      throw_errno("hand over a file");
    }
  }
}

std::string RunnerLink::request_text(const Command& command) const {
  std::string text;
  const auto add = [&](std::string_view word) {
    std::string filled = replace_all(word, "{program}", as_literal(program_path_));
    filled = replace_all(filled, "{scratch}", as_literal(scratch_path_));
    append_string(text, restore_literals(filled));
  };
  for (const std::string& argument : command.arguments) add(argument);
  for (const std::string& variable : command.environment) add(variable);
  for (const std::string_view standard :
       {"PATH=/usr/local/bin:/usr/bin:/bin", "HOME={scratch}", "TMPDIR={scratch}", "LANG=C.UTF-8",
        // LeakSanitizer needs ptrace, and would fail a program that was built with ASan.
        "ASAN_OPTIONS=detect_leaks=0"}) {
    const std::string_view name = standard.substr(0, standard.find('=') + 1);
    if (std::ranges::none_of(command.environment,
                             [&](const std::string& given) { return given.starts_with(name); })) {
      add(standard);
    }
  }
  if (text.size() > kLongestMessage) throw MachineError("a command is longer than 128 KiB");
  return text;
}

void RunnerLink::begin(const Command& command, int input, int output) {
  // The runner takes a request without arguments for a call to cancel, and would never reply.
  if (command.arguments.empty()) throw LastingMachineError("there is no program to run");
  busy_ = true;
  if (!holds_program_of(command)) stage_program(command.program_folder);
  place_files(command.files);
  const Request request{command.limits, static_cast<std::uint32_t>(command.arguments.size()),
                        command.may_close_output};
  if (!send_message(socket(), request, request_text(command), {input, output})) {
    throw_errno("reach the runner");
  }
}

void RunnerLink::cancel() { send_message(socket(), Request{}); }

RunFacts RunnerLink::end() {
  auto message = receive_message<Reply>(socket());
  if (!message) throw MachineError("the runner died");
  const Reply& reply = message->header;
  if (reply.runner_failed) throw MachineError(message->text);
  busy_ = false;
  return {.ending = reply.ending,
          .code = reply.code,
          .cpu_seconds = reply.cpu_seconds,
          .wall_seconds = reply.wall_seconds,
          .waiting_seconds = reply.waiting_seconds,
          .memory_kib = reply.memory_kib,
          .refused_kib = reply.refused_kib,
          .disk_full = reply.ending != Ending::scratch_limit && is_disk_full(),
          .error_output = std::move(message->text),
          .program_path = program_path_};
}

bool RunnerLink::is_disk_full() const {
  struct statvfs disk{};
  if (tier_ == Tier::namespaces || ::fstatvfs(scratch_.get(), &disk) != 0) return false;
  const bool out_of_blocks = disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < kMebibyte;
  return out_of_blocks || (disk.f_files > 0 && disk.f_favail == 0);
}

void RunnerLink::clean() {
  if (tier_ == Tier::user) sweep_public_folders(setup_.uid);
  // The times are set far in the past, so any use of the folder shows, however coarse the clock.
  struct stat now{};
  const bool untouched = ::fstat(scratch_.get(), &now) == 0 &&
                         now.st_mode == clean_scratch_.st_mode &&
                         same_time(now.st_mtim, clean_scratch_.st_mtim) &&
                         same_time(now.st_atim, clean_scratch_.st_atim);
  if (!untouched || !names_in(scratch_.get()).empty()) reset_scratch();
}

void RunnerLink::reset_scratch() {
  const timespec long_ago[] = {{.tv_sec = 1, .tv_nsec = 0}, {.tv_sec = 1, .tv_nsec = 0}};
  // Reading the folder must not itself change the time that clean() looks at.
  ::fcntl(scratch_.get(), F_SETFL, O_NOATIME);
  if (::fchmod(scratch_.get(), S_IRWXU) != 0 || !empty_folder(scratch_.get()) ||
      ::futimens(scratch_.get(), long_ago) != 0 || ::fstat(scratch_.get(), &clean_scratch_) != 0) {
    throw_errno("empty the scratch folder");
  }
}

}  // namespace gauntlet::exec
