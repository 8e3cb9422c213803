#include "support/packing.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace gauntlet::inline support {
namespace {

// The variant changes one thing in the list of fields.
template <int Variant, class Count = std::int64_t>
struct Sample {
  Count count{};
  std::optional<double> share;
  std::vector<std::string> words;

  bool operator==(const Sample&) const = default;
};

template <class Visitor, int Variant, class Count>
void fields(Visitor& visit, Sample<Variant, Count>& sample) {
  if constexpr (Variant == 1) visit("words", sample.words);
  visit(Variant == 2 ? "number" : "count", sample.count, kRequired);
  if constexpr (Variant != 3) visit("share", sample.share);
  if constexpr (Variant != 1) visit("words", sample.words);
}

TEST(Packing, RandomRecordsComeBackAndCutOnesAreRefused) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 500; ++round) {
    Sample<0> sample{.count = static_cast<std::int64_t>(random()) >> (random() % 64)};
    if (random() % 2 == 0) sample.share = -1.0 / static_cast<double>(1 + random() % 9);
    while (random() % 3 != 0) {
      sample.words.emplace_back(random() % 200, static_cast<char>(random()));
    }
    const std::string bytes = pack(sample);
    ASSERT_EQ(unpack<Sample<0>>(bytes), sample);
    ASSERT_THROW(unpack<Sample<0>>(bytes.substr(0, random() % bytes.size())), MachineError);
  }
}

TEST(Packing, SimilarValuesGiveDifferentBytes) {
  const std::set<std::string> packed = {
      pack(Sample<0>{}), pack(Sample<0>{.share = 0}), pack(Sample<0>{.words = {""}}),
      pack(Sample<0>{.words = {"a", "b"}}), pack(Sample<0>{.words = {"ab", ""}})};
  EXPECT_EQ(packed.size(), 5U);
}

TEST(Packing, EveryChangeToTheListChangesTheLayout) {
  const std::set<std::string> layouts = {packed_layout<Sample<0>>(),
                                         packed_layout<Sample<1>>(),
                                         packed_layout<Sample<2>>(),
                                         packed_layout<Sample<3>>(),
                                         packed_layout<Sample<0, double>>(),
                                         packed_layout<Sample<0, std::optional<std::int64_t>>>(),
                                         packed_layout<Sample<0, Sample<0>>>(),
                                         packed_layout<Sample<0, Sample<3>>>()};
  EXPECT_EQ(layouts.size(), 8U);
}

}  // namespace
}  // namespace gauntlet::inline support
