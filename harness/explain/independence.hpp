// Picks programs that are not copies of each other, since a copy repeats the mistakes too.
#pragma once

#include <vector>

#include "explain/right_programs.hpp"
#include "similarity/features.hpp"
#include "source/language.hpp"

namespace gauntlet::explain {

// The list of close pairs accuses nobody of writing a small program as others did. Here nobody is
// accused, so programs of any size are copies if little but names, comments and layout differs.
class Independence {
 public:
  // The languages must outlive it.
  Independence(const Problem& problem, const std::vector<source::Language>& languages);

  // Remembers the program and returns true, unless it is a copy of one that was admitted.
  bool admit(const RightProgram& program);

 private:
  similarity::Features features_in(const source::Sources& sources,
                                   const std::string& language) const;

  const std::vector<source::Language>& languages_;
  similarity::Unused unused_;
  similarity::Features starter_;
  std::vector<similarity::Features> admitted_;
};

}  // namespace gauntlet::explain
