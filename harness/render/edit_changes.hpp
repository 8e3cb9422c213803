// Finds what an edit changes within its line, so that it can be marked and named.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/result.hpp"
#include "source/language.hpp"

namespace gauntlet::render {

// The bytes from `begin` up to `end` of a text.
struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

inline constexpr std::string_view kInTheOutput = "in the output";

// A part of an edit's `before`, and the part of its `after` that replaces it. One may be empty.
struct Change {
  ByteRange removed;
  ByteRange added;
  // The tokens of both parts, with one sign for every variable. It ignores spacing.
  std::string shape;
  std::string_view setting;  // For example "in a condition". It is often empty.
};

// Returns the family of the language in which the edit is written, as far as a result shows it.
source::Family family_of(const Result& result, const LineEdit& edit);

// Whether `after` holds `before` as one of its lines.
bool only_adds_lines(const LineEdit& edit);

// Returns up to three changes, from left to right. They consist of whole tokens, or of the words
// and formats inside a string. Lines that are added or dropped count whole.
std::vector<Change> changes_of(const LineEdit& edit, source::Family family);

}  // namespace gauntlet::render
