// The reserved words of each family of languages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "source/language.hpp"

namespace gauntlet::source {

// Whether `word` is one of `words`, which have a space before and after each.
bool is_listed(std::string_view word, std::string_view words);

// A family that is little known gets the keywords of C.
bool is_keyword(Family family, std::string_view word);
std::vector<std::string> keywords_of(Family family);

}  // namespace gauntlet::source
