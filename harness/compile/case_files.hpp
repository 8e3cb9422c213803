// The files that a problem's cases give to a program, or want it to write.
#pragma once

#include <set>
#include <string>

#include "support/file.hpp"

namespace gauntlet::compile {

// The public part of a problem carries these marks, so they spell out no name.
struct CaseFiles {
  std::set<std::string> marks;

  // Folders do not count.
  void add(const fs::path& file);
  // A case has a shell line, which may make files of its own.
  void add_any();
  bool may_include(const fs::path& file) const;

  bool empty() const { return marks.empty(); }
  bool operator==(const CaseFiles&) const = default;
};

}  // namespace gauntlet::compile
