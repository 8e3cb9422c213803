#include <gtest/gtest.h>

#include <random>

#include "support/archive/entry_names.hpp"
#include "support/archive/extract.hpp"
#include "support/archive/zip.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

class Archive : public testing::Test {
 protected:
  fs::path zip(const std::string& name, const std::vector<ZipEntry>& entries) const {
    write_zip(temp.path() / name, entries);
    return temp.path() / name;
  }

  std::string refusal(const fs::path& file, const ExtractOptions& options) const {
    try {
      const TempDir folder(temp.path());
      throw_if_refused(file, extract_nested(file, folder.path(), options));
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }

  static ZipEntry text(const std::string& name, const std::string& bytes = "x") {
    return {.name = name, .content = Content::of_text(bytes)};
  }

  TempDir temp;
  fs::path out = temp.path() / "out";
};

TEST_F(Archive, ReadsBackWhatItWrote) {
  ZipEntry script = text("run", "#!/bin/sh\n");
  script.executable = true;
  const fs::path file = zip("a.zip", {script, text("棋盘/空.txt", "")});
  EXPECT_TRUE(extract_archive(file, out).empty());
  EXPECT_EQ(read_file(out / "run"), "#!/bin/sh\n");
  EXPECT_EQ(read_file(zip("b.zip", zip_entries_of(out))), read_file(file));
}

TEST_F(Archive, RefusesEntriesThatPointOutsideOrCollide) {
  const auto refused = extract_archive(
      zip("a.zip", {text("../up"), text("a\\..\\..\\up"), text(temp.path() / "up"), text("fine"),
                    text("fine"), text("fine/below"), text(std::string(300, 'n'))}),
      out);
  EXPECT_EQ(refused.size(), 6U);
  EXPECT_EQ(files_below(temp.path()), (std::vector<fs::path>{"a.zip", "out/fine"}));
}

TEST_F(Archive, InnerArchivesShareTheLimits) {
  const Content inner = Content::of_file(zip("in.zip", {text("big", std::string(kMebibyte, 0))}));
  const fs::path outer = zip("out.zip", {{"1.zip", inner}, {"2.zip", inner}});
  EXPECT_TRUE(extract_nested(outer, out).empty());
  EXPECT_EQ(files_below(out), (std::vector<fs::path>{"1.zip/big", "2.zip/big"}));
  EXPECT_PRED2(contains, refusal(outer, {.bytes = 2 * kMebibyte}), "more than 2 MiB");
  EXPECT_PRED2(contains, refusal(outer, {.entries = 3}), "more than 3 entries");
  EXPECT_PRED2(contains, refusal(outer, {.nesting = 1}), "nested more than 1");
  EXPECT_PRED2(contains, refusal(outer, {.file_bytes = 9999}), "'1.zip/big' is larger");
}

TEST_F(Archive, DamageIsAnInputErrorOrLeavesTheBytesRight) {
  const std::string content(500, 'q');
  const std::string whole = read_file(zip("a.zip", {text("a", content)}));
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string bytes = whole;
    bytes[random() % bytes.size()] = static_cast<char>(random());
    write_file(temp.path() / "b.zip", bytes);
    const TempDir folder(temp.path());
    Diagnostics faults;
    faults.attempt([&] { (void)extract_archive(temp.path() / "b.zip", folder.path()); });
    for (const fs::path& name : files_below(folder.path())) {
      EXPECT_EQ(read_file(folder.path() / name), content);
    }
  }
}

TEST(EntryNames, AreDecodedTogetherAndBeforeBackslashesCount) {
  const auto gbk = read_entry_names({"\xD6\xA3\xCE\xB0", "\xC0\xEE\xC3\xF7\\a", "王芳"}, {"GBK"});
  EXPECT_EQ(gbk[0].path, "郑伟");
  EXPECT_EQ(gbk[1].path, "李明/a");
  EXPECT_EQ(gbk[2].path, "王芳");
  EXPECT_EQ(read_entry_names({"\xB3\x5C\xA5\x5C.c"}, default_encodings())[0].path, "許功.c");
}

TEST(ArchiveNames, GoByTheExtension) {
  EXPECT_EQ(archive_stem("a/Lab.tar-1.GZ"), "Lab");
  EXPECT_TRUE(is_archive("lab.7z"));
  EXPECT_FALSE(is_archive("report.docx"));
}

}  // namespace
}  // namespace gauntlet::inline support
