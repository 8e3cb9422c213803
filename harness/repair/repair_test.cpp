#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "repair/revision.hpp"
#include "repair/schema.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

constexpr const char* kLoops = R"(#include <stdio.h>
int step(int n) {
  if (n % 2 == 0) return n / 2;
  else return 3 * n + 1;
}
int main(void) {
  int sum = 0, n = 6;  // where it starts
  do n = step(n); while (n > 4);
  for (int i = 0; i < 5; i++) {
    if (i == 1) continue;
    if (i > 2 &&
        sum > 0)
      sum += n;
    switch (i) {
      case 2: sum++; break;
      default: printf("%d ", sum);
    }
  }
  printf("%d\n", sum);
  return 0;
}
)";

// Gives nothing if the command fails, or runs for long.
std::optional<std::string> output_of(const TempDir& folder, const std::string& command) {
  const std::string line = fmt::format("cd '{}' && ulimit -f 100 && ({}) >out 2>/dev/null",
                                       folder.path().string(), command);
  if (std::system(line.c_str()) != 0) return std::nullopt;  // NOLINT(bugprone-command-processor)
  return read_file(folder.path() / "out");
}

TEST(Schema, RunsEachEditAsItsOwnBuildDoes) {
  const source::Tree tree = source::parse_tree(kLoops, source::Family::c);
  const std::vector<source::Edit> all = source::repair_edits(tree);
  const SchemaMaker maker(tree);
  // The first two of each kind and shape. What another type prints may be left to chance.
  std::map<std::tuple<EditKind, bool, bool>, int> taken;
  std::vector<const source::Edit*> edits;
  for (const source::Edit& edit : all) {
    const bool is_defined = edit.kind != EditKind::type && edit.kind != EditKind::format;
    if (is_defined && maker.size_of(edit) &&
        ++taken[{edit.kind, edit.adds_statement, edit.splices.size() > 1}] <= 2) {
      edits.push_back(&edit);
    }
  }
  const Schema schema = maker.make(edits);
  const TempDir folder;
  write_file(folder.path() / "schema.c", schema.text);
  ASSERT_TRUE(output_of(folder, "gcc -w schema.c -o schema"));
  EXPECT_EQ(output_of(folder, "./schema"), "0 4 7 7\n");
  int compared = 0;
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const std::string text = source::edited(kLoops, edits[i]->splices);
    write_file(folder.path() / "one.c", text);
    const auto naive = output_of(folder, "gcc -w one.c -o one && timeout 0.3 ./one");
    if (!naive) continue;
    ++compared;
    EXPECT_EQ(
        output_of(folder, fmt::format("GAUNTLET_EDIT={} timeout 9 ./schema", schema.numbers[i])),
        naive)
        << text;
    EXPECT_TRUE(has(schema.owners, schema.numbers[i]));
  }
  EXPECT_GT(compared, 12);
}

TEST(Revision, TellsAnyEditsInTheLinesOfTheOriginal) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    Revision revision({.files = {{"a.c", kLoops}}});
    std::string naive = kLoops;
    for (int depth = 0; depth < 3; ++depth) {
      const auto edits = source::repair_edits(source::parse_tree(naive, source::Family::c));
      const source::Edit& edit = edits.at(random() % edits.size());
      revision = revision.with("a.c", edit);
      naive = source::edited(naive, edit.splices);
      // Lines that an edit joins stay as blank ones, so that the rest keep their numbers.
      ASSERT_EQ(replace_all(revision.text("a.c"), "\n", ""), replace_all(naive, "\n", ""));
      naive = revision.text("a.c");
    }
    std::vector<std::string> lines = split(kLoops, '\n');
    for (const LineEdit& edit : revision.edits()) {
      std::string& line = lines.at(static_cast<std::size_t>(edit.place.line - 1));
      ASSERT_EQ(line, edit.before);
      line = edit.after;
    }
    ASSERT_EQ(join(lines, "\n"), naive);
  }
}

TEST(Revision, KeepsTheOriginOfWhatIsCopiedToAnotherLine) {
  const Revision start({.files = {{"a.py", "a = 1\nb = 2\n"}}});
  const Revision borrowed =
      start.with("a.py", {.splices = {{4, 1, "777"}}, .origin = EditOrigin::classmate});
  EXPECT_EQ(borrowed.with("a.py", {{{12, 1, "777"}}}).edits().at(1).origin, EditOrigin::classmate);
  EXPECT_EQ(borrowed.with("a.py", {{{12, 1, "3"}}}).edits().at(1).origin, EditOrigin::own);
  EXPECT_EQ(borrowed.with("a.py", {{{0, 1, "b"}}}).edits().at(0).origin, EditOrigin::classmate);
}

}  // namespace
}  // namespace gauntlet::repair
