#include "judge/evidence/valgrind_log.hpp"

#include <gtest/gtest.h>

#include <random>

#include "judge/evidence/memory_faults.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::string_view kLeakLog = R"(<?xml version="1.0"?>
<valgrindoutput>
<error>
  <kind>Leak_DefinitelyLost</kind>
  <xwhat><text>2,048 (1,024 direct, 1,024 indirect) bytes in 1 blocks are lost</text></xwhat>
  <stack>
    <frame><obj>/usr/libexec/valgrind/preload.so</obj><fn>malloc</fn></frame>
    <frame><obj>/program/main</obj><fn>f&lt;int&gt;</fn><dir>/usr/include</dir>
      <file>list.h</file><line>9</line></frame>
    <frame><obj>/program/main</obj><dir>/scratch</dir><file>a&amp;b.c</file><line>7</line></frame>
  </stack>
</error>
</valgrindoutput>)";

const compile::Assembly kLeaker{.own = {.files = {{"a&b.c", ""}, {"list.h", ""}}}};

TEST(ValgrindLog, ALeakGetsTheStudentsLineAndItsOwnBytes) {
  const ValgrindLog log = read_valgrind_log(kLeakLog);
  ASSERT_EQ(log.faults.size(), 1U);
  EXPECT_TRUE(log.is_complete);
  EXPECT_EQ(log.faults[0].stacks[0].frames[1].function, "f<int>");
  EXPECT_EQ(describe_faults(log.faults, kLeaker),
            "a&b.c:7: memory that is allocated here is never freed (1024 bytes)");
}

TEST(ValgrindLog, ALogThatIsCutOffIsNeverComplete) {
  for (std::size_t size = 0; size < kLeakLog.size(); ++size) {
    EXPECT_FALSE(read_valgrind_log(kLeakLog.substr(0, size)).is_complete) << size;
  }
}

TEST(ValgrindLog, EveryFaultOfADamagedLogCanBeDescribed) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string text(kLeakLog);
    for (int cut = 0; cut < 3; ++cut) text.erase(random() % text.size(), random() % 30);
    for (const MemoryFault& fault : read_valgrind_log(text).faults) {
      EXPECT_NE(describe_faults({fault}, kLeaker), "") << text;
    }
  }
}

}  // namespace
}  // namespace gauntlet::judge
