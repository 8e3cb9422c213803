// Knows what other graders call things, so that a teacher who comes from one is told our word.
#pragma once

#include <string>
#include <vector>

#include "support/yaml/setting.hpp"

namespace gauntlet::formats {

// The remedy for an unknown key, in a map that allows `keys`.
std::string remedy_for_key(const std::string& key, const std::vector<std::string>& keys);

// Fails if the value of `compare` is a mode that has a key of its own here.
void refuse_foreign_mode(const Setting& compare);

}  // namespace gauntlet::formats
