// Runs a Java or Python program on several inputs with one start of its runtime.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compile/batch.hpp"
#include "compile/toolchains.hpp"

namespace gauntlet::compile {

// Fewer inputs than this are not worth the risk of starting a runtime in vain.
inline constexpr std::size_t kSmallestSharedBatch = 3;

// What the program did on one input. The times in `facts` leave out the start of the runtime, and
// the memory is the peak of the whole batch.
struct SharedRun {
  std::string output;
  exec::RunFacts facts;
};

// A whole batch is one run in the sandbox, and gets half of the time and memory that one input may
// use. So the runner's own figures show that each input stayed well within its limits, whatever the
// program did to the runtime. Threads may share one of these.
class SharedRuntimes {
 public:
  SharedRuntimes(Store& store, exec::Sandbox& sandbox, Toolchains& toolchains)
      : store_(store), sandbox_(sandbox), toolchains_(toolchains) {}

  // Returns the runs of the first items, as far as they ended with code 0 in the batch's time. It
  // gives none if anything else goes wrong, since a fresh process will show what that was.
  std::vector<SharedRun> run(const Program& program, const Limits& limits,
                             std::span<const BatchItem> items);

  // A program of Gauntlet's that is given another to run, in each of the two languages.
  struct Server {
    std::string_view python_source;
    const char* java_class;  // one of java_helpers.hpp
  };
  // Makes the program's command start the server. It returns false if the command is unusual.
  bool turn_into_server(const Program& program, const Server& server, exec::Command& command);

 private:
  const Files& java_classes();

  Store& store_;
  exec::Sandbox& sandbox_;
  Toolchains& toolchains_;
  std::mutex mutex_;
  std::optional<Files> java_classes_;
};

}  // namespace gauntlet::compile
