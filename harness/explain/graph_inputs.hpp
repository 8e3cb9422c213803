// Recognises the trees and graphs of a generator that comes without a description. Their vertices
// cannot be taken out by dropping lines and lowering numbers, as the generic steps do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "description/description.hpp"

namespace gauntlet::explain {

// The strictest of the usual ways to write one tree or graph that all samples fit, if any. It sets
// no limits to sizes and weights, so the samples need not differ in those.
std::optional<description::Description> describe_as_graph(const std::vector<std::string>& samples);

}  // namespace gauntlet::explain
