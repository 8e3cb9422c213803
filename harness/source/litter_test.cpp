#include "source/litter.hpp"

#include <gtest/gtest.h>

namespace gauntlet::source {
namespace {

TEST(Litter, ATeacherLosesOnlyWhatAppearsByItself) {
  for (const char* name : {".git", "__MACOSX", "THUMBS.DB", "__pycache__"}) {
    EXPECT_TRUE(is_system_litter(name) && is_litter(name)) << name;
  }
  for (const char* name : {"1.bak", "mesh.obj", "Driver.class", "node_modules", "~$1.in"}) {
    EXPECT_TRUE(!is_system_litter(name) && is_litter(name)) << name;
  }
}

TEST(Litter, WorkInAPythonEnvironmentIsKept) {
  EXPECT_FALSE(is_within_litter("lab/.venv/sum.py"));
  EXPECT_TRUE(is_within_litter("lab/.venv/Lib/six.py"));
  EXPECT_FALSE(is_within_litter("../.git/config"));
}

}  // namespace
}  // namespace gauntlet::source
