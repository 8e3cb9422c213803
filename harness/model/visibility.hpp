// Decides which fields of a record (see support/fields.hpp) a student may see.
//
// A field is hidden unless its line in the list of fields ends with one of the constants below.
// The student's copy starts empty and receives only those fields, so a field that nobody thought
// about stays with the teacher.
#pragma once

#include <algorithm>

#include "model/problem.hpp"
#include "support/fields.hpp"

namespace gauntlet::inline model {

// Each names the strictest `reveal` of a group under which students still see the field.
inline constexpr Reveal kShown = Reveal::nothing;
inline constexpr Reveal kShownWithVerdicts = Reveal::verdicts;
inline constexpr Reveal kShownWithCases = Reveal::cases;

// Returns a copy that holds only what students may see under `reveal`. A record can make the rule
// stricter for all that it holds, by having a function `reveal_within` beside it.
template <class Value>
Value visible_copy(const Value& whole, Reveal reveal = Reveal::cases) {
  Value copy{};
  if constexpr (Record<Value>) {
    if constexpr (requires { reveal_within(whole); }) {
      reveal = std::max(reveal, reveal_within(whole));
    }
    const auto copy_field = [&](const char*, auto& field, const auto& source, const Form& = {},
                                auto... shown_up_to) {
      if (((reveal <= shown_up_to) || ...)) field = visible_copy(source, reveal);
    };
    for_each_field_pair(copy, whole, copy_field);
  } else if constexpr (kIsOptional<Value>) {
    if (whole) copy = visible_copy(*whole, reveal);
  } else if constexpr (kIsVector<Value>) {
    copy.reserve(whole.size());
    for (const auto& item : whole) copy.push_back(visible_copy(item, reveal));
  } else {
    copy = whole;
  }
  return copy;
}

}  // namespace gauntlet::inline model
