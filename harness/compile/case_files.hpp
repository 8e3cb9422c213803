// The files that a problem's cases give to a program, or want it to write.
#pragma once

#include <set>
#include <string>

namespace gauntlet::compile {

struct CaseFiles {
  std::set<std::string> names;  // without their folders
  bool may_be_any = false;      // a case has a shell line, which may make files of its own

  bool empty() const { return names.empty() && !may_be_any; }
  bool operator==(const CaseFiles&) const = default;
};

}  // namespace gauntlet::compile
