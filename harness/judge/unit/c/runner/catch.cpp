// Runs one test of Catch 1 or 2. All other tests are taken out of its registry, because a filter
// cannot spell every name, and the teacher's main function may not pass one on.
#ifndef CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_RUNNER
#endif
#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "gauntlet_report.h"

namespace {

class GauntletListener : public Catch::TestEventListenerBase {
 public:
  explicit GauntletListener(const Catch::ReporterConfig& config) : TestEventListenerBase(config) {}

  bool assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return true;
    std::string text = result.hasExpression() ? result.getExpressionInMacro() : "failed";
    if (result.getResultType() == Catch::ResultWas::ThrewException) {
      text = "an exception was thrown at or after this line";
    } else if (result.getResultType() == Catch::ResultWas::DidntThrowException) {
      text += "\nno exception was thrown";
    } else if (result.hasExpandedExpression()) {
      text += "\nwith the values: " + result.getExpandedExpression();
    }
    for (const Catch::MessageInfo& info : stats.infoMessages) text += "\n" + info.message;
    // The first section is the test itself.
    for (std::size_t i = 1; i < m_sectionStack.size(); ++i) {
      text += "\nin the section: " + m_sectionStack[i].name;
    }
    const Catch::SourceLineInfo place = result.getSourceInfo();
    gauntlet_failure(std::string(place.file).c_str(), static_cast<int>(place.line), text.c_str());
    return true;
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    // Catch 1 counts a test that ought to fail, and does not, only among the assertions.
    gauntlet_finish(static_cast<int>(stats.totals.testCases.failed == 0 &&
                                     stats.totals.assertions.failed == 0));
    TestEventListenerBase::testCaseEnded(stats);
  }
};

}  // namespace

void gauntlet_prepare() {
  const Catch::ListenerRegistrar<GauntletListener> registrar;
  const std::vector<Catch::TestCase>& all =
      Catch::getRegistryHub().getTestCaseRegistry().getAllTests();
  std::vector<Catch::TestCase> wanted;
  for (const Catch::TestCase& test : all) {
    const std::string file = test.lineInfo.file;
    if (!test.isHidden() && gauntlet_wants(file.c_str(), Catch::trim(test.name).c_str()) != 0) {
      wanted.push_back(test);
    }
  }
  const_cast<std::vector<Catch::TestCase>&>(all).swap(wanted);
}

int gauntlet_run(int argc, char** argv) { return Catch::Session().run(argc, argv); }
