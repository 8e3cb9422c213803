#include "support/store/store.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "support/hash.hpp"
#include "support/workers.hpp"

namespace gauntlet::inline support {
namespace {

StoreEntry put(Store& store, const std::string& key, const std::string& bytes) {
  return store.obtain(key, [&](const fs::path& folder) { write_file(folder / "data", bytes); });
}

// File times are only as fine as the kernel's tick.
void let_the_clock_tick() { std::this_thread::sleep_for(std::chrono::milliseconds(15)); }

TEST(Store, ThreadsThatWantOneEntryMakeItOnce) {
  const TempDir folder;
  Store store(folder.path());
  std::atomic<int> fills = 0;
  Workers(4).for_each(16, [&](std::size_t /*each*/) {
    const StoreEntry entry = store.obtain("key", [&](const fs::path& draft) {
      ++fills;
      write_file(draft / "data", "bytes");
    });
    EXPECT_EQ(entry.hashes.at("data"), sha256("bytes"));
  });
  EXPECT_EQ(fills, 1);
}

TEST(Store, OfTwoProcessesTheFirstToFinishWins) {
  const TempDir folder;
  Store one(folder.path());
  Store other(folder.path());
  const StoreEntry entry = one.obtain("key", [&](const fs::path& draft) {
    put(other, "key", "first");
    write_file(draft / "data", "second");
  });
  EXPECT_EQ(read_file(entry.folder / "data"), "first");
}

TEST(Store, AFailedFillStoresNothing) {
  const TempDir folder;
  Store store(folder.path());
  EXPECT_THROW(store.obtain("key", [](const fs::path& /*draft*/) { throw std::logic_error(""); }),
               std::logic_error);
  EXPECT_FALSE(store.find("key"));
}

TEST(Store, WhatIsDamagedIsNotFound) {
  const TempDir folder;
  {
    Store store(folder.path());
    put(store, "entry", "bytes");
    store.write("record", "bytes");
    EXPECT_EQ(store.read("record"), "bytes");
  }
  const fs::path objects = folder.path() / "v1/objects";
  for (const fs::path& file : files_below(objects)) {
    if (file.filename() != "hashes") write_file(objects / file, read_file(objects / file) + "!");
  }
  Store store(folder.path());
  EXPECT_EQ(store.read("record"), std::nullopt);
  EXPECT_EQ(read_file(put(store, "entry", "again").folder / "data"), "again");
}

TEST(Store, EvictsTheLeastRecentlyUsedButNothingInUse) {
  const TempDir folder;
  const std::string bytes(300000, 'x');
  const auto session = [&](const std::string& key) {
    let_the_clock_tick();
    Store store(folder.path(), 800000);
    put(store, key, bytes);
  };
  for (const char* key : {"a", "b", "a", "c"}) session(key);
  let_the_clock_tick();
  Store live(folder.path());
  EXPECT_FALSE(live.find("b"));
  const auto held = live.find("c");
  ASSERT_TRUE(held && live.find("a"));
  for (const char* key : {"d", "e", "f"}) session(key);
  EXPECT_EQ(read_file(held->folder / "data"), bytes);
}

TEST(Store, OnlyTheLatestGoodBuildOutlivesItsStore) {
  const TempDir cache;
  // Returns the text of the build that a new Store gives, and checks that it builds at most once.
  const auto build = [&](const std::string& text, bool renews) {
    Store store(cache.path());
    if (renews) store.renew_builds();
    int made = 0;
    const auto make = [&](const fs::path& folder) {
      write_file(folder / "data", text);
      ++made;
      return text != "failure";
    };
    store.obtain_build("key", make);
    const StoreEntry entry = store.obtain_build("key", make);
    EXPECT_LE(made, 1);
    return read_file(entry.folder / "data");
  };
  EXPECT_EQ(build("failure", false), "failure");
  EXPECT_EQ(build("first", false), "first");
  EXPECT_EQ(build("second", false), "first");
  EXPECT_EQ(build("third", true), "third");
  EXPECT_EQ(build("fourth", false), "third");
  EXPECT_EQ(build("failure", true), "failure");
  EXPECT_EQ(build("fifth", false), "fifth");
}

TEST(StoreOpening, IsNotDisturbedByOneThatCloses) {
  const TempDir cache;
  const auto open_many = [&] {
    for (int round = 0; round < 1500; ++round) {
      EXPECT_NO_THROW({
        const Store store(cache.path(), kMebibyte);
        // So it closes at any point of another's opening.
        std::this_thread::sleep_for(std::chrono::microseconds(round % 200));
      });
    }
  };
  const std::jthread second(open_many);
  const std::jthread third(open_many);
  open_many();
}

}  // namespace
}  // namespace gauntlet::inline support
