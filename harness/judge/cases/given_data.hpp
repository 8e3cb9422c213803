// The parts of a case that come from a teacher's files.
#pragma once

#include <string>
#include <utility>

#include "model/problem.hpp"
#include "support/store/store.hpp"

namespace gauntlet::judge {

using HashedContent = std::pair<Content, std::string>;

// Text saved on Windows would make right programs misread it, so UTF-16 becomes UTF-8 and, where
// `fully`, a byte order mark goes and line ends become LF. Binary files stay as they are.
HashedContent cleaned_data(Store& store, const Content& given, bool fully);

}  // namespace gauntlet::judge
