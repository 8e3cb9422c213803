// A temporary problem for tests to fill and load.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>

#include "formats/load.hpp"

namespace gauntlet::formats {

// A few bytes become one piece of punctuation.
inline std::string damaged(std::string text, std::mt19937& random) {
  constexpr std::string_view kMarks = "{}[]<>,:-\n 0~\"";
  const std::size_t place = random() % text.size();
  const std::size_t size = random() % 6;
  return text.replace(place, size, 1, kMarks[random() % kMarks.size()]);
}

class SampleFolder : public testing::Test {
 protected:
  fs::path folder() const { return temporary_.path() / "sample"; }

  void write(const std::map<std::string, std::string>& files) const {
    for (const auto& [name, text] : files) write_file(folder() / name, text);
  }
  // The files hold their own names.
  void touch(const std::string& names) const {
    for (const std::string& name : split_words(names)) write_file(folder() / name, name);
  }
  void clear() const { fs::remove_all(folder()); }

  Problem load(const std::string& file = "") const {
    return load_problem(file.empty() ? folder() : folder() / file, temporary_.path());
  }

  // The messages, with paths from the folder.
  std::string faults(const std::string& file = "") const {
    try {
      load(file);
    } catch (const InputError& error) {
      return replace_all(error.what(), folder().string() + "/", "");
    }
    return "none";
  }

  // Every refusal must name the file, and some copies must still load.
  void expect_damage_to_load_or_be_refused(const std::string& name, const std::string& text,
                                           std::mt19937& random) const {
    std::size_t refused = 0;
    for (int round = 0; round < 60; ++round) {
      write({{name, damaged(text, random)}});
      const std::string fault = faults();
      EXPECT_TRUE(fault == "none" || fault.starts_with(name)) << fault;
      refused += fault == "none" ? 0 : 1;
    }
    EXPECT_GT(refused, 0) << name;
    EXPECT_LT(refused, 60) << name;
  }

  // "GROUP=POINTS: CASE CASE; …"
  static std::string outline(const Problem& problem) {
    std::vector<std::string> groups;
    for (const Group& group : problem.groups) {
      groups.push_back(group.name + "=" + format_number(group.points) + ":");
      for (const Case& test : group.cases) groups.back() += " " + test.name;
    }
    return join(groups, "; ");
  }

 private:
  TempDir temporary_;
};

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (contains(text, part)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << text;
}

}  // namespace gauntlet::formats
