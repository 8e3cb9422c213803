// What the quirks of C and C++ that answer the compiler's errors have in common.
#pragma once

#include <set>
#include <string>

#include "compile/quirks/draft.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::compile {

// The contents of c_repairs.yaml: headers, definitions, names and options.
const Setting& repair_table();

// The words that are in quotes, in the messages that hold one of the signs.
std::set<std::string> names_quoted(const Messages& messages,
                                   std::initializer_list<std::string_view> signs);

}  // namespace gauntlet::compile
