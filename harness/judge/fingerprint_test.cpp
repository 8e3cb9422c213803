#include <gtest/gtest.h>

#include "judge/cases/hashes.hpp"
#include "support/file.hpp"

namespace gauntlet::judge {
namespace {

TEST(Fingerprint, LeavesOutTheDescriptionAndNothingElse) {
  const TempDir folder;
  const auto fingerprint = [&](const std::string& input, const std::string& rest) {
    const fs::path file = folder.path() / "gauntlet.yaml";
    write_file(file, "name: sum\n" + (input.empty() ? "" : "input: |\n" + input) + rest);
    return fingerprint_of({.problem = {.input = input, .file = file}});
  };
  const std::string plain = fingerprint("", "strict: true\n");
  EXPECT_EQ(fingerprint("  n: 1..9\n  a[n]: 1..9\n", "strict: true\n"), plain);
  EXPECT_NE(fingerprint("  n: 1..9\n", "strict: false\n"), plain);
}

}  // namespace
}  // namespace gauntlet::judge
