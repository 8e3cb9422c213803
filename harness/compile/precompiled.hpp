// Precompiles <bits/stdc++.h>. A source that starts with it then compiles in a third of the time.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "compile/compile.hpp"

namespace gauntlet::compile {

// Threads may share one of these.
class PrecompiledHeaders {
 public:
  PrecompiledHeaders(Store& store, exec::Sandbox& sandbox) : store_(store), sandbox_(sandbox) {}

  // A folder to search first for headers, or an empty path. Making it costs as much as four
  // compilations, so it is made only after a few requests. No thread waits for another.
  fs::path folder_for(const Compilation& job);

 private:
  fs::path make(const Compilation& job);

  Store& store_;
  exec::Sandbox& sandbox_;
  std::mutex mutex_;
  std::map<std::string, fs::path> folders_;  // empty while it is being made, or if it cannot be
};

}  // namespace gauntlet::compile
