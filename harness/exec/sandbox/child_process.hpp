// Starts trusted programs outside the sandbox: runners, toolchain probes, a site's own tools.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "exec/command.hpp"
#include "support/file.hpp"

namespace gauntlet::exec {

// A running process. The destructor waits for it, so end it or close its input first.
class ChildProcess {
 public:
  struct Streams {
    int input;
    int output;
    int error;
  };

  // The first argument is a path.
  ChildProcess(const std::vector<std::string>& arguments, Streams streams, bool pass_environment);
  ~ChildProcess();

  void kill();
  // The exit code or, for a signal, its number.
  int wait();

 private:
  struct Handle;
  std::unique_ptr<Handle> handle_;
};

struct Pipe {
  Fd reader;
  Fd writer;
};
Pipe make_pipe();

// A pipe from the standard output of one command to the standard input of another.
Pipe pipe_between(Command& from, Command& to);

// Every executable of this name on PATH, in order.
std::vector<fs::path> find_on_path(const std::string& name);

struct ToolResult {
  int exit_code = 0;
  std::string output;
  std::string error_output;
};

// Runs a tool to its end, with our environment and no input. The first argument is a path, or a
// name on PATH. It is a MachineError if there is no such tool, or if it overruns.
ToolResult run_tool(std::vector<std::string> arguments, double timeout_seconds = 60);

}  // namespace gauntlet::exec
