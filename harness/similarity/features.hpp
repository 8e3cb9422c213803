// Describes a program by a set of hashes, of which a copy keeps many.
//
// Three kinds of feature survive different disguises:
// - short and long runs of shapes, which survive changed literals;
// - short runs around a literal or a library's function, which survive a new structure;
// - two uses of one variable in a row, which survive statements that are moved or put between.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "similarity/plain_code.hpp"

namespace gauntlet::similarity {

// In rising order, without repeats. A feature's second occurrence is a feature of its own.
using Features = std::vector<Hash>;

inline constexpr std::size_t kLongRun = 7;

// The feature that is the first occurrence of these shapes.
Hash feature_of_run(std::span<const Symbol> run);

Features features_of(const PlainCode& code);

// All features, or of a very long program those with the smallest hashes.
Features sample_of(const Features& features);

}  // namespace gauntlet::similarity
