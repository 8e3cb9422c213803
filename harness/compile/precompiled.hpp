// Does once the work that most programs in C and C++ share: reading the standard headers of C++,
// and picking out the part of the C library that every static program has.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compile/compile.hpp"
#include "compile/header_names.hpp"

namespace gauntlet::compile {

// What one run of a compiler gets so that it has less to do.
struct PrecompiledPart {
  fs::path folder;  // it becomes {program}
  std::vector<std::string> arguments;
  bool is_for_linking = false;

  // Whether a run without this part could have ended otherwise, or said something else.
  bool may_have_shown(bool failed, std::string_view compiler_output) const;
};

// Threads may share one of these.
class PrecompiledParts {
 public:
  PrecompiledParts(Store& store, exec::Sandbox& sandbox) : store_(store), sandbox_(sandbox) {}

  // The part that leaves this job's meaning as it is, if there is one and it is ready.
  std::optional<PrecompiledPart> part_for(const Compilation& job);

 private:
  struct Recipe;

  std::optional<PrecompiledPart> library_for(const Compilation& job);
  std::optional<PrecompiledPart> headers_for(const Compilation& job);
  const HeaderNames* names_in_common_headers(const Compilation& job);
  bool is_in_demand(const Compilation& job, const std::string& header);
  fs::path make_unless_begun(const Compilation& job, const Recipe& recipe);
  fs::path make(const Compilation& job, const Recipe& recipe);
  std::string key_of(const Compilation& job, const std::string& name) const;

  Store& store_;
  exec::Sandbox& sandbox_;
  std::mutex mutex_;
  std::map<std::string, fs::path> folders_;  // empty while it is being made, or if it cannot be
  std::mutex names_mutex_;
  std::map<std::string, std::optional<HeaderNames>> names_;
};

}  // namespace gauntlet::compile
