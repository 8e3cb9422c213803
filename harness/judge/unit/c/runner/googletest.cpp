// Runs one test of GoogleTest. The linker sends RUN_ALL_TESTS here, so that the teacher's main
// function can still prepare what the tests need.
#include <gtest/gtest.h>
#ifdef GAUNTLET_GMOCK
#include <gmock/gmock.h>
#endif

#include <string>

#include "gauntlet_report.h"

namespace {

class GauntletListener : public testing::EmptyTestEventListener {
 public:
  explicit GauntletListener(const testing::TestInfo* wanted) : wanted_(wanted) {}

  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (part.passed()) return;
    const std::string text = part.skipped() ? "the test was skipped. " : "";
    const bool has_place = part.file_name() != nullptr;
    gauntlet_failure(has_place ? part.file_name() : "", has_place ? part.line_number() : 0,
                     (text + part.summary()).c_str());
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (&test == wanted_) has_passed_ = test.result()->Passed();
  }

  bool has_passed() const { return has_passed_; }

 private:
  const testing::TestInfo* wanted_;
  bool has_passed_ = false;
};

std::string full_name(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

bool is_disabled(const testing::TestInfo& test) {
  const std::string parts = std::string("/") + test.test_suite_name() + "/" + test.name();
  return parts.find("/DISABLED_") != std::string::npos;
}

const testing::TestInfo* find_wanted(const testing::UnitTest& all) {
  const testing::TestInfo* wanted = nullptr;
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      if (!is_disabled(test) && gauntlet_wants(test.file(), full_name(test).c_str()) != 0) {
        wanted = &test;
      }
    }
  }
  return wanted;
}

}  // namespace

// These stand for testing::UnitTest::Run.
int gauntlet_real_run(testing::UnitTest* all) __asm__("__real__ZN7testing8UnitTest3RunEv");
int gauntlet_wrap_run(testing::UnitTest* all) __asm__("__wrap__ZN7testing8UnitTest3RunEv");

int gauntlet_wrap_run(testing::UnitTest* all) {
  const bool is_death_test = !testing::GTEST_FLAG(internal_run_death_test).empty();
  if (is_death_test) return gauntlet_real_run(all);
  const testing::TestInfo* const wanted = find_wanted(*all);
  if (wanted == nullptr) return 1;
  testing::GTEST_FLAG(filter) = full_name(*wanted);
  GauntletListener listener(wanted);
  all->listeners().Append(&listener);
  const int code = gauntlet_real_run(all);
  all->listeners().Release(&listener);
  gauntlet_finish(static_cast<int>(code == 0 && listener.has_passed()));
  return code;
}

void gauntlet_prepare() {}

int gauntlet_run(int argc, char** argv) {
#ifdef GAUNTLET_GMOCK
  testing::InitGoogleMock(&argc, argv);
#else
  testing::InitGoogleTest(&argc, argv);
#endif
  return RUN_ALL_TESTS();
}
