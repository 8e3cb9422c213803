// Reading the keys of a report that may be left out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/yaml/setting.hpp"

namespace gauntlet::render {

inline std::optional<std::string> optional_text(const Setting& map, std::string_view key) {
  const Setting* const value = map.find(key);
  return value != nullptr ? std::optional(value->text()) : std::nullopt;
}

inline std::optional<double> optional_number(const Setting& map, std::string_view key) {
  const Setting* const value = map.find(key);
  return value != nullptr ? std::optional(value->number()) : std::nullopt;
}

inline std::string text_or_empty(const Setting& map, std::string_view key) {
  return optional_text(map, key).value_or("");
}

inline double number_or_zero(const Setting& map, std::string_view key) {
  return optional_number(map, key).value_or(0);
}

inline bool flag_or_false(const Setting& map, std::string_view key) {
  const Setting* const value = map.find(key);
  return value != nullptr && value->flag();
}

template <typename Item>
std::vector<Item> read_list(const Setting& map, std::string_view key,
                            Item (*read_item)(const Setting&)) {
  std::vector<Item> items;
  if (const Setting* const list = map.find(key)) {
    items.reserve(list->items().size());
    for (const Setting& item : list->items()) items.push_back(read_item(item));
  }
  return items;
}

}  // namespace gauntlet::render
