// Lets long work report how far it is.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace gauntlet::inline support {

// A function that is called, from any thread, when `done` of `total` steps of `activity` are
// finished.
using Progress =
    std::function<void(std::string_view activity, std::size_t done, std::size_t total)>;

inline void ignore_progress(std::string_view /*activity*/, std::size_t /*done*/,
                            std::size_t /*total*/) {}

}  // namespace gauntlet::inline support
