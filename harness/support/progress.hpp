#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace gauntlet::inline support {

// Told, from any thread, that `done` of `total` steps of `activity` are finished.
using Progress =
    std::function<void(std::string_view activity, std::size_t done, std::size_t total)>;

inline void ignore_progress(std::string_view /*activity*/, std::size_t /*done*/,
                            std::size_t /*total*/) {}

}  // namespace gauntlet::inline support
