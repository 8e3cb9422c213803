#include <gtest/gtest.h>

#include <gauntlet/random.hpp>
#include <gauntlet/sizes.hpp>
#include <map>
#include <set>

namespace gauntlet::kit {
namespace {

// Every lock file depends on this sequence.
TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.bits(), 0x6e789e6aa1b965f4U);
  EXPECT_EQ(random.bits(), 0x06c45d188009454fU);
}

TEST(Random, CoversExactlyItsRange) {
  Random random(1);
  std::set<std::int64_t> seen;
  for (int draw = 0; draw < 200; ++draw) seen.insert(random.between(-2, 2));
  EXPECT_EQ(seen, std::set<std::int64_t>({-2, -1, 0, 1, 2}));
  EXPECT_EQ(random.between(INT64_MAX, INT64_MAX), INT64_MAX);
  EXPECT_NE(random.between(INT64_MIN, INT64_MAX), Random(2).between(INT64_MIN, INT64_MAX));
}

TEST(Random, RefusesAnEmptyRange) {
  Random random(1);
  EXPECT_THROW(random.below(0), std::invalid_argument);
  EXPECT_THROW(random.pick(std::string()), std::invalid_argument);
}

TEST(Random, HasNoModuloBias) {
  // A plain remainder would put half of the draws in the lowest third of this range.
  Random random(3);
  int low = 0;
  for (int draw = 0; draw < 3000; ++draw) {
    low += random.between(INT64_MIN, INT64_MAX / 2) < INT64_MIN / 2 ? 1 : 0;
  }
  EXPECT_NEAR(low, 1000, 100);
}

TEST(Random, DrawsEveryPermutationEquallyOften) {
  Random random(4);
  std::map<std::vector<int>, int> counts;
  for (int draw = 0; draw < 24000; ++draw) ++counts[random.permutation(3)];
  EXPECT_EQ(counts.size(), 6U);
  for (const auto& [permutation, count] : counts) EXPECT_NEAR(count, 4000, 200);
}

TEST(Random, ChancesAndFractionsKeepToTheirBounds) {
  Random random(5);
  for (int draw = 0; draw < 1000; ++draw) {
    ASSERT_FALSE(random.chance(0));
    ASSERT_TRUE(random.chance(100));
    ASSERT_NEAR(random.fraction(), 0.5, 0.5);
  }
}

TEST(Sizes, FollowTheirOrder) {
  Random random(6);
  EXPECT_EQ(sizes_in_order("rising", 4, {2, 8}, random), std::vector<int>({2, 4, 6, 8}));
  EXPECT_EQ(sizes_in_order("falling", 2, {1, 3}, random), std::vector<int>({3, 1}));
  const std::vector<int> repeated = sizes_in_order("repeated", 5, {1, 1000}, random);
  EXPECT_EQ(repeated, std::vector<int>(5, repeated[0]));
  EXPECT_THROW(sizes_in_order("upward", 2, {1, 3}, random), std::invalid_argument);
}

}  // namespace
}  // namespace gauntlet::kit
