// Describes a fix or a suspect line, for the terminal and the pages alike. It says all that the
// result holds, so a student's text must come from render::for_student.
#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// Printable text of limited length, without tabs or line ends.
struct Stretch {
  std::string text;
  bool is_changed = false;
};

// One line of a small diff.
struct DiffLine {
  char sign = ' ';  // It is - for the old line, + for a new one, and a space for one that stays.
  std::vector<Stretch> stretches;
};

struct EditWords {
  SourceLine place;
  std::string remark;  // For example "something is missing near this line". It may be empty.
  std::vector<DiffLine> lines;
};

struct FixWords {
  std::string label;  // "fix", "where to look" or "suspect"
  std::string sentence;
  std::vector<EditWords> edits;  // There are none if the result has no fix and no suspect.
};

FixWords fix_words(const Result& result);
// Returns a text such as "sum.c, line 7".
std::string place_words(const SourceLine& place);
// Returns all of this, and the override, as lines of plain text. Carets mark what has changed.
std::string describe_fix(const Result& result);

// Returns a text such as "agreed by 31 programs", or an empty one if a reference gave the answer.
std::string agreement_words(const Counterexample& example);

}  // namespace gauntlet::render
