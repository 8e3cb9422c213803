// The parts of a case that come from a teacher's files.
#pragma once

#include <string>
#include <utility>

#include "model/problem.hpp"
#include "support/store/store.hpp"

namespace gauntlet::judge {

using HashedContent = std::pair<Content, std::string>;

// Whether the bytes hold a control character that text does not have.
bool is_binary(std::string_view bytes);

// Returns the data in a form that right programs can read, with its hash. UTF-16 becomes UTF-8. If
// `fully` is set, a byte order mark is also removed and line ends become LF. Binary files stay as
// they are.
HashedContent cleaned_data(Store& store, const Content& given, bool fully);

// Call this before the data is hashed, so that check_unchanged knows the file.
void note_stamp(const Content& given, Case& test);
// Throws a MachineError if a file of the case was written since it was hashed. What was made from
// it must then not count, and must not be stored under that hash.
void check_unchanged(const Case& test);

}  // namespace gauntlet::judge
