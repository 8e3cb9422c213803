#include "exec/sandbox/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <chrono>
#include <csignal>
#include <mutex>

#define BOOST_PROCESS_USE_STD_FS
#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace boost_process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace boost_process = boost::process;
#endif

#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace gauntlet::exec {
namespace {

// The character sets and locales of a relocatable copy are for its own C library alone.
std::vector<char*> variables_for_tools() {
  const bool relocatable = relocatable_root().has_value();
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    const bool ours = text.starts_with("GCONV_PATH=") || text.starts_with("LOCPATH=");
    if (!relocatable || !ours) variables.push_back(*variable);
  }
  return variables;
}

struct ChildSetup : boost_process::extend::handler {
  ChildSetup(ChildProcess::Streams wanted, bool pass_environment) : streams(wanted) {
    if (pass_environment) variables = variables_for_tools();
    variables.push_back(nullptr);
  }

  template <typename Executor>
  void on_exec_setup(Executor& executor) {
    ::dup2(streams.input, STDIN_FILENO);
    ::dup2(streams.output, STDOUT_FILENO);
    ::dup2(streams.error, STDERR_FILENO);
    executor.env = variables.data();
  }

  ChildProcess::Streams streams;
  std::vector<char*> variables;
};

// Appends what is ready on the descriptor, and stops watching it at its end.
void read_ready(pollfd& event, std::string& text) {
  if (event.revents == 0) return;
  char buffer[65536];
  const ssize_t size = ::read(event.fd, buffer, sizeof buffer);
  if (size > 0) text.append(buffer, static_cast<std::size_t>(size));
  if (size == 0) event.fd = -1;
}

}  // namespace

struct ChildProcess::Handle {
  boost_process::child child;
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, Streams streams,
                           bool pass_environment)
    : handle_(std::make_unique<Handle>()) {
  // Boost.Process opens a pipe that a child started by another thread would inherit and hold.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  std::error_code error;
  handle_->child = boost_process::child(
      boost_process::exe = arguments.front(),
      boost_process::args = std::vector<std::string>(arguments.begin() + 1, arguments.end()),
      ChildSetup(streams, pass_environment), error);
  if (error) throw MachineError("cannot start " + arguments.front() + ": " + error.message());
}

ChildProcess::~ChildProcess() { wait(); }

void ChildProcess::kill() {
  std::error_code ignored;
  if (handle_->child.running(ignored)) ::kill(handle_->child.id(), SIGKILL);
}

int ChildProcess::wait() {
  std::error_code ignored;
  handle_->child.wait(ignored);
  return handle_->child.exit_code();
}

Pipe make_pipe() {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) throw_errno("make a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

Pipe pipe_between(Command& from, Command& to) {
  Pipe pipe = make_pipe();
  from.output_descriptor = pipe.writer.get();
  to.input_descriptor = pipe.reader.get();
  return pipe;
}

std::vector<fs::path> find_on_path(const std::string& name) {
  std::vector<fs::path> found;
  const std::string path = environment_variable("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
  for (const std::string& folder : split(path, ':')) {
    // A relative entry of PATH is skipped, because it could find a student's file in the working
    // folder.
    const fs::path candidate = fs::path(folder) / name;
    if (candidate.is_absolute() && ::access(candidate.c_str(), X_OK) == 0 &&
        !fs::is_directory(candidate) && !has(found, candidate)) {
      found.push_back(candidate);
    }
  }
  return found;
}

ToolResult run_tool(std::vector<std::string> arguments, double timeout_seconds) {
  const std::vector<fs::path> found = find_on_path(arguments.front());
  if (found.empty()) throw MachineError("cannot find " + arguments.front() + " on PATH");
  arguments.front() = found.front();

  Pipe output = make_pipe();
  Pipe errors = make_pipe();
  ChildProcess tool(
      arguments, {open_file("/dev/null", O_RDONLY).get(), output.writer.get(), errors.writer.get()},
      true);
  output.writer.reset();
  errors.writer.reset();

  // A tool that is started after Ctrl-C is there to clean up, so it may finish.
  const bool is_interruptible = interrupting_signal() == 0;
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(timeout_seconds);
  ToolResult result;
  pollfd events[] = {{output.reader.get(), POLLIN, 0},
                     {errors.reader.get(), POLLIN, 0},
                     {is_interruptible ? interrupt_descriptor() : -1, POLLIN, 0}};
  while (events[0].fd >= 0 || events[1].fd >= 0) {
    if ((is_interruptible && interrupting_signal() != 0) || Clock::now() > deadline) {
      tool.kill();
      check_interrupt();
      throw MachineError(fmt::format("{} did not finish in {} s", shell_words(arguments),
                                     format_number(timeout_seconds)));
    }
    if (::poll(events, std::size(events), 200) <= 0) continue;
    read_ready(events[0], result.output);
    read_ready(events[1], result.error_output);
  }
  result.exit_code = tool.wait();
  return result;
}

}  // namespace gauntlet::exec
