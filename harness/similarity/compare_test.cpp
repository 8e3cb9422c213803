#include "similarity/compare.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <random>
#include <string>

#include "similarity/feature_index.hpp"

namespace gauntlet::similarity {
namespace {

// One statement on each line.
std::string random_lines(unsigned seed, int count) {
  std::mt19937 random(seed);
  std::string text;
  for (int line = 0; line < count; ++line) {
    text += fmt::format("v{} = ", random() % 6);
    for (auto terms = 2 + random() % 3; terms > 0; --terms) {
      const auto number = random() % 50;
      text += number < 25 ? fmt::format("v{}", number % 6) : std::to_string(number);
      text += terms > 1 ? "+-*/%&|^"[random() % 8] : '\n';
    }
  }
  return text;
}

std::vector<CodeFile> python_file(const std::string& text) {
  return {{"a.py", text, source::Family::python}};
}

std::vector<Work> works_of(const std::vector<std::string>& texts) {
  std::vector<Work> works;
  for (const std::string& text : texts) {
    works.push_back({.source_hash = text, .read = [text] { return python_file(text); }});
  }
  return works;
}

// Similarities by the definition, from sets.
class NaiveIndex {
 public:
  explicit NaiveIndex(const std::vector<Features>& programs) : programs_(programs) {
    for (const Features& features : programs) {
      for (const Hash hash : features) ++users_[hash];
    }
  }

  double similarity(std::size_t one, std::size_t other) const {
    return similarity_of_weights(shared(one, other), shared(one, one), shared(other, other));
  }

 private:
  double shared(std::size_t one, std::size_t other) const {
    double weight = 0;
    for (const Hash hash : programs_[one]) {
      if (!std::ranges::binary_search(programs_[other], hash)) continue;
      weight += std::log(static_cast<double>(programs_.size() + 2) / std::max(users_.at(hash), 2));
    }
    return weight;
  }

  const std::vector<Features>& programs_;
  std::map<Hash, int> users_;
};

TEST(FeatureIndex, AgreesWithTryingEveryPairAndFindsCopiesInFewSteps) {
  constexpr unsigned kCount = 30;
  std::vector<Features> programs;
  for (unsigned i = 0; i < kCount; ++i) {
    const std::string text =
        random_lines(i / 2, 6) + random_lines(100 + i, 1 + static_cast<int>(i % 5));
    programs.push_back(features_of(plain_code_of(python_file(text), Unused::kept)));
  }
  const NaiveIndex naive(programs);
  FeatureIndex whole(programs);
  FeatureIndex hurried(programs, 100);
  const auto anybody = [](std::size_t /*program*/) { return true; };
  for (std::size_t one = 0; one < kCount; ++one) {
    const std::vector<Neighbour> all = whole.neighbours_of(one, kCount, anybody);
    EXPECT_EQ(all.size(), kCount - 1);
    for (const auto& [other, similarity] : all) {
      EXPECT_NEAR(similarity, naive.similarity(one, other), 1e-3);
      EXPECT_EQ(similarity, whole.similarity(one, other));
    }
    const Neighbour best = hurried.neighbours_of(one, 1, anybody).at(0);
    EXPECT_EQ(best.program, one ^ 1U);
    EXPECT_NEAR(best.similarity, naive.similarity(one, one ^ 1U), 1e-3);
  }
}

TEST(Compare, ARarePassageCountsMoreThanACommonOne) {
  std::vector<std::string> texts;
  for (unsigned i = 0; i < 12; ++i) {
    texts.push_back(random_lines(i < 2 ? 100 : 200, 10) + random_lines(i, 10));
  }
  const Findings found = compare_works(works_of(texts), {}, Unused::kept);
  EXPECT_EQ(found.nearest[0].other, 1U);
  EXPECT_GT(found.nearest[0].similarity, 1.5 * found.nearest[1].similarity);
}

TEST(Compare, CopiesDoNotSetTheTypicalPair) {
  std::vector<std::string> texts;
  for (unsigned i = 0; i < 6; ++i) texts.push_back(random_lines(i / 2, 15));
  const Findings found = compare_works(works_of(texts), {}, Unused::kept);
  EXPECT_EQ(found.usual_nearest, 1);
  EXPECT_GT(found.typical_pair, 0);
  EXPECT_LT(found.typical_pair, 0.3);
}

TEST(Compare, TheSameFewTokensRankBelowACopy) {
  const std::string starter = random_lines(1, 15);
  const Findings found = compare_works(
      works_of({starter + "print(0)\n", starter + "print(0)\n", starter + random_lines(2, 15),
                starter + random_lines(2, 12) + random_lines(3, 3)}),
      python_file(starter), Unused::kept);
  EXPECT_EQ(found.nearest.at(0).one, 2U);
  EXPECT_LT(found.nearest.at(1).similarity, kClose);
}

TEST(Compare, MarksMovedPassagesButNotTheStarter) {
  const std::string starter = random_lines(1, 5);
  const std::string first = random_lines(2, 9);
  const std::string second = random_lines(3, 7);
  const Findings found =
      compare_works(works_of({starter + first + second, starter + second + "f()\n" + first, starter,
                              starter, starter + random_lines(4, 16)}),
                    python_file(starter), Unused::kept);
  ASSERT_EQ(found.close.size(), 1U);
  const std::vector<Passage>& passages = found.close[0].passages;
  ASSERT_EQ(passages.size(), 2U);
  EXPECT_EQ(passages[0].one, (Lines{0, 6, 14}));
  EXPECT_EQ(passages[0].other, (Lines{0, 14, 22}));
  EXPECT_EQ(passages[1].one, (Lines{0, 15, 21}));
  EXPECT_EQ(passages[1].other, (Lines{0, 6, 12}));
  EXPECT_EQ(passages[1].others_with_it, 0U);
  EXPECT_EQ(found.compared, 3U);
  EXPECT_EQ(found.only_starter, (std::vector<std::size_t>{2, 3}));
}

TEST(Compare, ManyCopiesOfOneProgramStayBoundedAndHideNoOtherPair) {
  std::vector<std::string> texts(60, random_lines(1, 15));
  texts.insert(texts.end(), {random_lines(2, 15), random_lines(2, 14)});
  const Findings found = compare_works(works_of(texts), {}, Unused::kept);
  EXPECT_LE(found.nearest.size(), 10 * texts.size());
  EXPECT_EQ(found.spread, Spread::mostly_alike);
  ASSERT_EQ(found.close.size(), 2U);
  EXPECT_EQ(found.close[1].pair.other, 61U);
}

TEST(Compare, ListsTheNearestTenWithTheirTies) {
  std::vector<std::string> texts(13, random_lines(1, 15));
  texts.push_back(random_lines(1, 12));
  const Findings found = compare_works(works_of(texts), {}, Unused::kept);
  EXPECT_EQ(found.nearest.size(), 14U * 13 / 2);
  EXPECT_TRUE(std::ranges::is_sorted(found.nearest, std::greater(), &Pair::similarity));
}

TEST(Compare, CopiesOfOneProgramCrowdOutNoOther) {
  std::vector<std::string> texts(12, random_lines(1, 15));
  texts.insert(texts.end(), 12, random_lines(1, 10) + random_lines(2, 5));
  EXPECT_EQ(compare_works(works_of(texts), {}, Unused::kept).nearest.size(), 24U * 23 / 2);
}

TEST(Compare, OnlyARareWrongOutputIsEvidence) {
  std::vector<std::string> texts;
  for (unsigned i = 0; i < 10; ++i) {
    texts.push_back(random_lines(i / 2, 16) + random_lines(50 + i, 4));
  }
  const auto first_pair = [&](std::size_t students_with_output) {
    std::vector<Work> works = works_of(texts);
    for (std::size_t i = 0; i < students_with_output; ++i) {
      works[i].wrong_outputs = {{"a/1", "7", "7"}};
    }
    const Findings found = compare_works(works, {}, Unused::kept);
    return *std::ranges::find(found.close, 0U,
                              [](const ClosePair& close) { return close.pair.one; });
  };
  EXPECT_GT(first_pair(2).pair.similarity, first_pair(0).pair.similarity);
  EXPECT_EQ(first_pair(3).outputs.at(0).others_with_it, 1U);
  EXPECT_EQ(first_pair(6).pair.similarity, first_pair(0).pair.similarity);
}

}  // namespace
}  // namespace gauntlet::similarity
