// What building and listing need to know about each framework for C and C++.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/problem.hpp"
#include "source/sources.hpp"

namespace gauntlet::judge::c_tests {

struct Kit {
  Framework framework;
  std::string title;
  std::string package;
  std::string header;        // as Debian installs it
  std::string library;       // empty if all its code is in the header
  std::string macro_prefix;  // of the long names of its macros
  std::string runner_file;
  std::string_view runner;
  std::vector<std::string> link;

  bool is_plain() const { return framework == Framework::plain; }
  // Such a framework is one file, of which the teacher may have a copy.
  bool is_one_header() const { return !is_plain() && library.empty(); }
};

// `plain` is the last.
const std::vector<Kit>& kits();
const Kit& kit_of(Framework framework);

// The kit that has a file of this name, as an #include spells it or as it was copied. Or null.
const Kit* kit_with_file(const fs::path& name);
// The kit whose header this code includes, or null.
const Kit* kit_included_by(std::string_view text);

// Whether this is the name of an assertion or of a macro that starts a test, in any framework.
bool is_framework_macro(std::string_view name);

}  // namespace gauntlet::judge::c_tests
