#include "support/yaml/setting.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gauntlet::inline support {
namespace {

template <typename Read>
std::string fault_of(std::string_view yaml, Read read) {
  try {
    read(Setting::parse(yaml, "f.yaml"));
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string fault_of(std::string_view yaml) {
  return fault_of(yaml, [](const Setting& /*parsed*/) {});
}

TEST(Setting, ScalarsAreReadAsAsked) {
  const Setting root = Setting::parse("a: 010\nb: 08\nc: No\nd:\ne: [x, y]", "");
  EXPECT_EQ(root.at("a").integer(), 10);
  EXPECT_EQ(root.at("a").text(), "010");
  EXPECT_EQ(root.at("b").number(), 8);
  EXPECT_FALSE(root.at("c").flag());
  EXPECT_EQ(root.find("d"), nullptr);
  EXPECT_EQ(root.at("e").texts(), (std::vector<std::string>{"x", "y"}));
}

TEST(Setting, FaultsNameThePlaceAndARemedy) {
  EXPECT_EQ(fault_of("a: 1\nb: 2\na: 3"),
            "f.yaml:3:1: duplicate key 'a', first on line 1\n  Keep one of the two.");
  EXPECT_EQ(fault_of("\ntme: 1", [](const Setting& root) { root.allow_only({"time"}); }),
            "f.yaml:2:1: unknown key 'tme'\n  Did you mean 'time'?");
  EXPECT_TRUE(fault_of("time: 1s", [](const Setting& root) {
                root.at("time").number();
              }).starts_with("f.yaml:1:1: 'time' must be a number, but is '1s'"));
  EXPECT_TRUE(contains(fault_of("a: [1"), "not valid YAML"));
  EXPECT_TRUE(contains(fault_of("a: 1\n---\nb: 2"), "a second document"));
}

TEST(Setting, MergedKeysYieldToOwnOnes) {
  const Setting root = Setting::parse("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}", "");
  EXPECT_EQ(root.at("b").at("p").integer(), 1);
  EXPECT_EQ(root.at("b").at("q").integer(), 3);
}

TEST(Setting, RefusesCyclesBombsAndDepth) {
  EXPECT_TRUE(contains(fault_of("a: &x [*x]"), "refers to itself"));
  EXPECT_TRUE(contains(fault_of(std::string(100, '[') + std::string(100, ']')), "levels deep"));
  std::string bomb = "a0: &a0 " + std::string(1000, 'x') + "\n";
  for (int level = 1; level < 40; ++level) {
    const std::string name = "a" + std::to_string(level);
    const std::string below = "*a" + std::to_string(level - 1);
    bomb += name + ": &" + name + " [" + below + ", " + below + "]\n";
  }
  EXPECT_TRUE(contains(fault_of(bomb), "aliases expand"));
}

TEST(Setting, AFileReadsTheSameHoweverItWasSaved) {
  const std::string clean = "a: 1\nb:\n  - x y\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& saved : {replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", "\r"),
                                   "\xEF\xBB\xBF" + clean, "---\n" + clean + "\n\n", utf16}) {
    const Setting root = Setting::parse(saved, "");
    EXPECT_EQ(root.at("a").integer(), 1);
    EXPECT_EQ(root.at("b").texts(), std::vector<std::string>{"x y"});
  }
}

TEST(Setting, DamagedTextParsesOrIsAFaultInThatFile) {
  const std::string sound = "a: &x {b: [1, 'c'], d: \"e\"}\nf:\n  - *x\n  - <<: *x\ng: |\n  h\n";
  const std::string_view marks = "{}[],:&*'\"|-? \n\t#<\xFF";
  std::mt19937 random(4);
  for (int round = 0; round < 400; ++round) {
    std::string damaged = sound;
    for (int edit = 0; edit < 3; ++edit) {
      damaged[random() % damaged.size()] = marks[random() % marks.size()];
    }
    const std::string fault = fault_of(damaged);
    EXPECT_TRUE(fault.empty() || fault.starts_with("f.yaml:")) << damaged;
  }
}

}  // namespace
}  // namespace gauntlet::inline support
