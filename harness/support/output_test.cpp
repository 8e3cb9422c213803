#include "support/output.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/xattr.h>

#include "support/error.hpp"

namespace gauntlet::inline support {
namespace {

OutputKind note_kind() { return with_signatures("note", {{.start = "note:"}}); }

TEST(Output, ReplacesOnlyAnEmptyFileOrAnEarlierOutput) {
  const TempDir folder;
  const fs::path file = folder.path() / "file";
  for (const char* earlier : {"", "note: old"}) {
    write_file(file, earlier);
    Output(file, note_kind()).write("note: new");
    EXPECT_EQ(read_file(file), "note: new");
  }
  EXPECT_THROW(Output(file, note_kind(), {fs::canonical(file)}), InputError);
  write_file(file, "mine");
  EXPECT_THROW(Output(file, note_kind()), InputError);
  EXPECT_THROW(Output(folder.path(), note_kind()), InputError);
}

TEST(Output, ALinkCountsAsItsTargetAndIsRemovedWithoutIt) {
  const TempDir folder;
  const fs::path target = folder.path() / "target";
  const fs::path link = folder.path() / "link";
  fs::create_symlink(target, link);
  write_file(target, "mine");
  EXPECT_THROW(Output(link, note_kind()), InputError);
  write_file(target, "note: old");
  const Output output(link, note_kind());
  output.write("note: new");
  output.remove();
  EXPECT_FALSE(fs::is_symlink(link));
  EXPECT_EQ(read_file(target), "note: new");
}

TEST(Output, KnowsItsOwnFileOfThatKindUntilItIsEdited) {
  const TempDir folder;
  if (::setxattr(folder.path().c_str(), "user.trial", "", 0, 0) != 0) {
    GTEST_SKIP() << "the file system has no extended attributes";
  }
  const fs::path file = folder.path() / "file";
  Output(file, note_kind()).write("any text");
  EXPECT_NO_THROW(Output(file, note_kind()));
  EXPECT_THROW(Output(file, with_signatures("letter", {})), InputError);
  write_file(file, "edited by hand");
  EXPECT_THROW(Output(file, note_kind()), InputError);
}

TEST(Output, AddsToALogThatTheCallerHasOpened) {
  const TempDir folder;
  const fs::path log = folder.path() / "log";
  write_file(log, "earlier ");
  const Fd open = open_file(log, O_WRONLY | O_APPEND);
  Output("/dev/fd/" + std::to_string(open.get()), note_kind()).write("later");
  EXPECT_EQ(read_file(log), "earlier later");
}

}  // namespace
}  // namespace gauntlet::inline support
