// Keeps javac and Python up between programs, since starting them takes longer than compiling.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "compile/compile.hpp"
#include "exec/sandbox/resident.hpp"

namespace gauntlet::compile {

// Such a compiler may only accept a program that is graded. All else is left to the usual command,
// which decides and gives the messages. Threads may share one of these, and each gets a compiler of
// its own.
class ResidentCompilers {
 public:
  ResidentCompilers(Store& store, exec::Sandbox& sandbox) : store_(store), sandbox_(sandbox) {}

  // It is given whether the program compiled, what the compiler said, and the working folder with
  // what it made.
  using Collect =
      std::function<void(bool compiled, const std::string& said, const fs::path& folder)>;

  // Does what `command`, the job's usual one, would do. Returns whether it has done so.
  bool compile(const Compilation& job, const exec::Command& command, const Collect& collect);

 private:
  struct Pool {
    int requests = 0;
    int failures_in_a_row = 0;
    std::vector<std::unique_ptr<exec::Resident>> idle;
  };

  std::unique_ptr<exec::Resident> start(const Compilation& job, exec::Command command,
                                        const std::vector<std::string>& launcher);

  Store& store_;
  exec::Sandbox& sandbox_;
  std::mutex mutex_;
  std::map<std::vector<std::string>, Pool> pools_;  // by the words that start the runtime
};

}  // namespace gauntlet::compile
