// Enumerations by the names that files and options use for them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace gauntlet::inline model {

// An enumeration takes part by declaring `names_of(Enum)`: its names, in the order of its values.
template <typename Enum>
std::string name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

// In any letter case.
template <typename Enum>
std::optional<Enum> from_name(std::string_view name) {
  const std::vector<std::string> names = names_of(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lowercase(names[i]) == lowercase(name)) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace gauntlet::inline model
