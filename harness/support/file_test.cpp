#include "support/file.hpp"

#include <gtest/gtest.h>

#include "support/empty_folder.hpp"
#include "support/error.hpp"

namespace gauntlet::inline support {
namespace {

TEST(File, AnAtomicWriteLeavesOnlyTheFileAndFollowsALink) {
  const TempDir folder;
  write_file_atomically(folder.path() / "a/report", "old");
  fs::create_symlink("a/report", folder.path() / "link");
  write_file_atomically(folder.path() / "link", "new");
  EXPECT_EQ(read_file(folder.path() / "a/report"), "new");
  EXPECT_EQ(files_below(folder.path()), std::vector<fs::path>{"a/report"});
}

TEST(File, AUsersFileMustExistAndFit) {
  const TempDir folder;
  write_file(folder.path() / "five", "12345");
  EXPECT_EQ(read_user_file(folder.path() / "five", 5), "12345");
  EXPECT_THROW(read_user_file(folder.path() / "five", 4), InputError);
  EXPECT_THROW(read_user_file(folder.path() / "absent", 4), InputError);
  EXPECT_THROW(read_user_file(folder.path(), 4), InputError);
}

TEST(File, RemovesTreesDeeperThanAnyPathButNotWhatLinksLeadTo) {
  const TempDir folder;
  write_file(folder.path() / "kept/file", "");
  fs::create_directory(folder.path() / "tree");
  Fd level = open_subfolder(AT_FDCWD, folder.path() / "tree");
  for (int depth = 0; depth < 500; ++depth) {
    ASSERT_EQ(::mkdirat(level.get(), "ten-letters", 0700), 0);
    level = open_subfolder(level.get(), "ten-letters");
  }
  ASSERT_EQ(::mkdirat(level.get(), "locked", 0), 0);
  ASSERT_EQ(::symlinkat((folder.path() / "kept").c_str(), level.get(), "link"), 0);
  EXPECT_TRUE(remove_tree(folder.path() / "tree"));
  EXPECT_FALSE(fs::exists(folder.path() / "tree"));
  EXPECT_TRUE(fs::exists(folder.path() / "kept/file"));
}

TEST(File, WithinGoesByWholeNames) {
  EXPECT_TRUE(is_within("/a/b", "/a"));
  EXPECT_TRUE(is_within("/a/b", "/a/"));
  EXPECT_TRUE(is_within("/a", "/a"));
  EXPECT_FALSE(is_within("/ab", "/a"));
  EXPECT_FALSE(is_within("/a", "/a/b"));
}

}  // namespace
}  // namespace gauntlet::inline support
