// The parts of a case that come from a teacher's files.
#pragma once

#include <string>
#include <utility>

#include "model/problem.hpp"
#include "support/store/store.hpp"

namespace gauntlet::judge {

using HashedContent = std::pair<Content, std::string>;

// Returns the data in a form that right programs can read, with its hash. UTF-16 becomes UTF-8. If
// `fully` is set, a byte order mark is also removed and line ends become LF. Binary files stay as
// they are.
HashedContent cleaned_data(Store& store, const Content& given, bool fully);

}  // namespace gauntlet::judge
