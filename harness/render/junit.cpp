#include "render/junit.hpp"

#include <fmt/core.h>

#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "render/details.hpp"
#include "support/printable.hpp"

namespace gauntlet::render {
namespace {

// GitLab refuses files of 30 MB, and escaping can make a text five times as long.
constexpr std::size_t kMostDetailBytes = 4 * kMebibyte;

struct JunitTest {
  std::string group;
  std::string name;
  Verdict verdict = Verdict::AC;
  std::string details;
  double seconds = 0;
};

// Returns the test for the whole submission. It fails only if the result failed and no group did.
JunitTest submission_test(const Result& result) {
  const bool explained = first_failure(result) != nullptr || !is_failure(result.verdict);
  return {.name = result.groups.empty() ? "judged" : "compiles",
          .verdict = explained ? Verdict::AC : result.verdict,
          .details = describe_submission(result)};
}

std::vector<JunitTest> tests_of(const Result& result) {
  std::vector<JunitTest> tests = {submission_test(result)};
  for (const GroupResult& group : result.groups) {
    if (group.cases.empty()) {
      tests.push_back({group.name, "all cases", group.verdict, describe_group(group)});
    }
    for (const CaseResult& tested : group.cases) {
      const std::string details = is_failure(tested.verdict)
                                      ? describe_case(group.name + "/" + tested.name, tested)
                                      : printable_line(group.message);
      tests.push_back({group.name, tested.name, tested.verdict, details, tested.wall_ms / 1000});
    }
  }
  return tests;
}

// Jenkins takes the last dot of a class name for the end of its package.
std::string without_dots(std::string_view name) { return replace_all(name, ".", "_"); }

const char* element_for(Verdict verdict) {
  if (verdict == Verdict::AC) return "system-out";
  if (verdict == Verdict::SKIPPED) return "skipped";
  return verdict == Verdict::JE ? "error" : "failure";
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view bytes) {
  node.append_attribute(name) = printable_line(bytes).c_str();
}

// Builds the XML. When the details of the tests grow too long, later tests get only their verdict.
class JunitDocument {
 public:
  void add_suite(const std::string& name, const Result& result) {
    pugi::xml_node suite = root_.append_child("testsuite");
    set_attribute(suite, "name", name);
    pugi::xml_node score = suite.append_child("properties").append_child("property");
    set_attribute(score, "name", "score");
    set_attribute(score, "value", score_words(result.grade));

    const std::vector<JunitTest> tests = tests_of(result);
    std::map<std::string, unsigned> counts;
    double seconds = 0;
    for (const JunitTest& test : tests) {
      add_test(suite, name, test);
      ++counts[element_for(test.verdict)];
      seconds += test.seconds;
    }
    set_attribute(suite, "tests", std::to_string(tests.size()));
    suite.append_attribute("failures") = counts["failure"];
    suite.append_attribute("errors") = counts["error"];
    suite.append_attribute("skipped") = counts["skipped"];
    set_attribute(suite, "time", format_number(seconds, 3));
  }

  std::string text() const {
    std::ostringstream xml;
    document_.save(xml, "  ");
    return xml.str();
  }

 private:
  void add_test(pugi::xml_node suite, const std::string& suite_name, const JunitTest& test) {
    pugi::xml_node node = suite.append_child("testcase");
    const std::string group = test.group.empty() ? "" : "." + without_dots(test.group);
    set_attribute(node, "classname", without_dots(suite_name) + group);
    set_attribute(node, "name", test.name);
    set_attribute(node, "time", format_number(test.seconds, 3));
    if (test.verdict == Verdict::AC && test.details.empty()) return;

    pugi::xml_node outcome = node.append_child(element_for(test.verdict));
    if (test.verdict != Verdict::AC) set_attribute(outcome, "message", verdict_words(test.verdict));
    // GitLab shows the body and not the message, so the body is never empty.
    detail_bytes_ += test.details.size();
    const bool brief = test.details.empty() || detail_bytes_ > kMostDetailBytes;
    outcome.text() = (brief ? verdict_words(test.verdict) : test.details).c_str();
  }

  pugi::xml_document document_;
  pugi::xml_node root_ = document_.append_child("testsuites");
  std::size_t detail_bytes_ = 0;
};

}  // namespace

std::string to_junit(const Report& report) {
  std::map<std::string, int> results_of_problem;
  for (const Result& result : report.results) ++results_of_problem[result.problem];

  // GitLab keeps only the first of two tests with one name.
  std::map<std::string, int> uses;
  JunitDocument document;
  for (const Result& result : report.results) {
    std::string name = result.problem;
    if (results_of_problem[name] > 1) name = excerpt(author_of(result), 300) + "/" + name;
    if (const int use = ++uses[without_dots(name)]; use > 1) name += fmt::format(" ({})", use);
    document.add_suite(name, result);
  }
  return document.text();
}

}  // namespace gauntlet::render
