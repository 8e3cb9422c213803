// The few edits that make a failing program pass. They explain a grade, and never change it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/fields.hpp"

namespace gauntlet::inline model {

// What a student is told of a fix.
enum class Hints : std::uint8_t { none, line, fix };
inline std::vector<std::string> names_of(Hints /*any*/) { return {"none", "line", "fix"}; }

enum class EditKind : std::uint8_t {
  comparison,
  bound,
  constant,
  variable,
  arithmetic,
  format,
  text,
  type,
  initialisation,
  removal,
  control,
  syntax,
  borrowed,
};
inline std::vector<std::string> names_of(EditKind /*any*/) {
  return {"comparison", "bound",          "constant", "variable", "operator", "format",  "text",
          "type",       "initialisation", "removal",  "control",  "syntax",   "borrowed"};
}

// Where the new text of an edit comes from. A student may see only what is `own`.
enum class EditOrigin : std::uint8_t { own, classmate, solution, hidden_case };
inline std::vector<std::string> names_of(EditOrigin /*any*/) {
  return {"own", "classmate", "solution", "hidden case"};
}

// A line of one of the student's files.
struct SourceLine {
  std::string file;
  std::int64_t line = 0;  // It is counted from 1.

  bool operator==(const SourceLine&) const = default;
};

void fields(auto& visit, SourceLine& place) {
  visit("file", place.file, kRequired);
  visit("line", place.line, kRequired);
}

// Putting `after` in place of the line `before` makes the edit. Both are whole lines, with their
// indentation and without a line end. `after` is empty for a line that is dropped, and holds
// several lines where some are added. The lines of a fix are numbered as in the student's file, and
// no two of its edits have the same line.
struct LineEdit {
  SourceLine place;
  std::string before;
  std::string after;
  EditKind kind = EditKind::constant;
  EditOrigin origin = EditOrigin::own;
};

void fields(auto& visit, LineEdit& edit) {
  visit("file", edit.place, kFlattened);
  visit("before", edit.before, kAlways);
  visit("after", edit.after, kAlways);
  visit("kind", edit.kind, kAlways);
  visit("origin", edit.origin, kAlways);
}

struct Fix {
  LineEdit first;
  double score = 0;  // What the edited program earns, before any late penalty.
  std::vector<LineEdit> more;

  std::vector<LineEdit> edits() const {
    std::vector<LineEdit> all = more;
    all.insert(all.begin(), first);
    return all;
  }
};

void fields(auto& visit, Fix& fix) {
  visit("file", fix.first, kFlattened);
  visit("score", fix.score, kAlways);
  visit("more", fix.more);
}

}  // namespace gauntlet::inline model
