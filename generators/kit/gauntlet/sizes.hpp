// The sizes of several data sets in one file. Their order brings out state that a program forgets
// to reset.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gauntlet/arguments.hpp>
#include <gauntlet/random.hpp>
#include <string_view>
#include <vector>

namespace gauntlet::kit {

// `count` sizes within `allowed`. The orders `rising` and `falling` go evenly from one end of the
// range to the other, `repeated` draws one size for all, and `random` draws each.
inline std::vector<int> sizes_in_order(std::string_view order, std::int64_t count, Range allowed,
                                       Random& random) {
  if (order != "random" && order != "rising" && order != "falling" && order != "repeated") {
    Arguments::refuse(order, "is no order; there are random, rising, falling and repeated");
  }
  const std::int64_t shared = random.in(allowed);
  std::vector<int> sizes(static_cast<std::size_t>(count));
  std::int64_t index = 0;
  for (int& size : sizes) {
    const std::int64_t span = allowed.high - allowed.low;
    const std::int64_t travelled = count > 1 ? (span * index + (count - 1) / 2) / (count - 1) : 0;
    ++index;
    if (order == "rising") {
      size = static_cast<int>(allowed.low + travelled);
    } else if (order == "falling") {
      size = static_cast<int>(allowed.high - travelled);
    } else {
      size = static_cast<int>(order == "repeated" ? shared : random.in(allowed));
    }
  }
  return sizes;
}

}  // namespace gauntlet::kit
