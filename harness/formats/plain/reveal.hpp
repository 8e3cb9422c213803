// What the name of a folder or a case says about who may see it.
#pragma once

#include <cstdint>
#include <string_view>

namespace gauntlet::formats {

enum class Marking : std::uint8_t { none, sample, hidden };

// A word such as "secret" marks a path as hidden, and so does a negated word such as "non-public".
// That wins over a word such as "sample", because a case that was shown cannot be taken back.
Marking marking_of(std::string_view path);

}  // namespace gauntlet::formats
