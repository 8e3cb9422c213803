// The one seam under the judging loop. The product runs commands in the Sandbox, and the unit tests
// of the judge answer them from a script.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exec/command.hpp"

namespace gauntlet::exec {

// A command in progress. Reading from it gives its standard output. Use it on one thread.
class Run : public ByteSource {
 public:
  // Discards the output that has not been read, and waits for the end.
  virtual RunFacts finish() = 0;
  // Kills the program, unless it has ended already. Call finish() afterwards.
  virtual void cancel() = 0;
  // A descriptor for poll(2), which is readable once finish() will not wait.
  virtual int descriptor() const = 0;
  // After finish(): the working folder as the command left it. Do not follow the links in it.
  virtual fs::path scratch() const = 0;
  // After finish(): the start of a file in the working folder, if it is a plain file.
  std::optional<std::string> read_file(const fs::path& name, std::size_t limit) const;
};

// Safe to share between threads.
class Executor {
 public:
  virtual ~Executor() = default;

  virtual std::unique_ptr<Run> start(const Command& command) = 0;
  // While the returned value lives, only this thread runs commands. Ask while you hold no Run.
  virtual std::shared_ptr<void> alone() = 0;
  // Describes all that can change a run besides its command, for the keys of the cache: the
  // isolation, the inherited limits and the installed software. `readable` is as in Command.
  virtual std::string conditions(const std::vector<fs::path>& readable) const = 0;
};

}  // namespace gauntlet::exec
