// The few edits that make a failing program pass. They explain a grade, and never change it.
#pragma once

#include <cstdint>
#include <optional>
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

constexpr Form written_if(bool condition) {
  return {.presence = condition ? Presence::always : Presence::left_out};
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

// How much of an edit a record holds. Only render::for_student makes one that is not `whole`.
enum class Told : std::uint8_t {
  whole,
  edit,     // It has no `kind` or `origin`.
  line,     // It has no `after` either.
  missing,  // The same, for an edit that only adds lines.
};
inline std::vector<std::string> names_of(Told /*any*/) {
  return {"whole", "edit", "line", "missing"};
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
  Told told = Told::whole;

  bool has_after() const { return told == Told::whole || told == Told::edit; }
};

void fields(auto& visit, LineEdit& edit) {
  visit("file", edit.place, kFlattened);
  visit("before", edit.before, kAlways);
  // What a student is not told has its default value, which must not be written as if it were true.
  const bool is_whole = edit.told == Told::whole;
  visit("after", edit.after, edit.has_after() ? kAlways : kIfSet);
  visit("kind", edit.kind, written_if(is_whole || edit.kind != LineEdit{}.kind));
  visit("origin", edit.origin, written_if(is_whole || edit.origin != LineEdit{}.origin));
  visit("told", edit.told, written_if(!is_whole));
}

struct Fix {
  LineEdit first;
  std::optional<double> score;  // What the edited program earns, before any late penalty.
  std::vector<LineEdit> more;
  std::string override_entry;  // The entry of `overrides` that gives a student that score.

  std::vector<LineEdit> edits() const {
    std::vector<LineEdit> all = more;
    all.insert(all.begin(), first);
    return all;
  }
};

void fields(auto& visit, Fix& fix) {
  visit("file", fix.first, kFlattened);
  visit("score", fix.score);
  visit("override", fix.override_entry);
  visit("more", fix.more);
}

}  // namespace gauntlet::inline model
