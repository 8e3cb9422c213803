// Random numbers that are the same with every compiler and standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gauntlet::kit {

// The integers from `low` to `high`, both included.
struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

// SplitMix64. Draw one number per statement: C++ does not say in which order it evaluates the
// arguments of a call or the operands of `+`, and compilers do differ.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
  }

  // Uniform from `low` to `high`, both included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    if (low > high) {
      throw std::invalid_argument("cannot draw a number from an empty range");
    }
    const auto start = static_cast<std::uint64_t>(low);
    const std::uint64_t width = static_cast<std::uint64_t>(high) - start + 1;
    if (width == 0) {  // The range holds all 2^64 values.
      return static_cast<std::int64_t>(bits());
    }
    const std::uint64_t biased = (0 - width) % width;
    std::uint64_t drawn = bits();
    while (drawn < biased) {
      drawn = bits();
    }
    return static_cast<std::int64_t>(start + drawn % width);
  }

  std::int64_t in(Range range) { return between(range.low, range.high); }

  // Uniform from 0 to count - 1.
  int below(int count) { return static_cast<int>(between(0, std::int64_t{count} - 1)); }

  bool chance(std::int64_t percent) { return below(100) < percent; }

  // Uniform in [0, 1).
  double fraction() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

  // One element of a vector, array or string.
  template <typename Items>
  typename Items::value_type pick(const Items& items) {
    return items[index_below(items.size())];
  }

  template <typename Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      const std::size_t chosen = index_below(left);
      std::swap(items[left - 1], items[chosen]);
    }
  }

  // 0 to count - 1 in random order.
  std::vector<int> permutation(int count) {
    std::vector<int> values(static_cast<std::size_t>(count));
    int next = 0;
    for (int& value : values) {
      value = next++;
    }
    shuffle(values);
    return values;
  }

 private:
  std::size_t index_below(std::size_t size) {
    return static_cast<std::size_t>(between(0, static_cast<std::int64_t>(size) - 1));
  }

  std::uint64_t state_;
};

}  // namespace gauntlet::kit
