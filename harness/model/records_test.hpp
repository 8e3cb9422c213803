// Fills records with seeded random values, for tests. A new field is filled without a change here.
#pragma once

#include <random>
#include <string_view>
#include <type_traits>

#include "support/fields.hpp"

namespace gauntlet::inline model {

// A third of the fields keep their default value, so that absent keys are tested too.
template <class Value, class MakeText>
void fill_randomly(Value& value, std::mt19937& random, const MakeText& text) {
  if constexpr (Record<Value>) {
    const auto fill_field = [&](std::string_view /*key*/, auto& field, const auto&... /*form*/) {
      if (random() % 3 != 0) fill_randomly(field, random, text);
    };
    fields(fill_field, value);
  } else if constexpr (kIsOptional<Value>) {
    fill_randomly(value.emplace(), random, text);
  } else if constexpr (kIsVector<Value>) {
    value.resize(random() % 3);
    for (auto& item : value) fill_randomly(item, random, text);
  } else if constexpr (std::is_enum_v<Value>) {
    value = static_cast<Value>(random() % names_of(value).size());
  } else if constexpr (std::is_same_v<Value, char>) {
    value = ",;\t|"[random() % 4];
  } else if constexpr (std::is_arithmetic_v<Value>) {
    // Eighths stay exact when times are rounded to microseconds.
    value = static_cast<Value>(random() % 4 == 0 ? 0.0 : static_cast<double>(random() % 9999) / 8);
  } else {
    value = text();
  }
}

}  // namespace gauntlet::inline model
