#include "course_ci/services/gradescope.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "render/details.hpp"
#include "render/fix_words.hpp"
#include "render/for_student.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kMetadataFile = "submission_metadata.json";
// The metadata can be large, because it holds the results of earlier submissions too.
constexpr std::size_t kLargestMetadata = 64 * kMebibyte;
constexpr int kDeepestMetadata = 64;
// Gradescope states no limit. The texts of all tests together stay below this one.
constexpr std::size_t kMostOutputBytes = kMebibyte / 2;

std::string string_at(const Json& json, const char* pointer) {
  const Json::json_pointer path(pointer);
  return json.contains(path) && json.at(path).is_string() ? json.at(path).get<std::string>() : "";
}

Submitter read_user(const Json& user, const std::string& common_due_date) {
  Submitter read{.due_date = string_at(user, "/assignment/due_date")};
  if (read.due_date.empty()) read.due_date = common_due_date;
  for (const char* const pointer : {"/sid", "/email", "/name"}) {
    if (const std::string name = string_at(user, pointer); !name.empty()) {
      read.names.push_back(name);
    }
  }
  return read;
}

Json gradescope_test(const std::string& name, Verdict verdict, const std::string& output) {
  return {{"name", printable_line(name)},
          {"status", verdict == Verdict::AC ? "passed" : "failed"},
          {"output", output}};
}

void add_gradescope_tests(Json& tests, const Result& result) {
  // What is said of the whole submission is visible at once, so it ignores withheld groups.
  const Result early = render::for_student(result, render::Stage::provisional);
  const bool compiled = result.verdict != Verdict::CE && result.verdict != Verdict::MISSING;
  tests.push_back(gradescope_test(result.problem + ": compiles",
                                  compiled ? Verdict::AC : result.verdict,
                                  render::describe_submission(early)));
  const Result final = render::with_numbered_hidden_cases(render::for_student(result));
  // A fix that tells of withheld groups waits in the first of them, until the grades are published.
  std::string late_hint = early.fix || early.suspect ? "" : render::describe_fix(final);
  for (const GroupResult& group : final.groups) {
    std::string details = render::describe_group(group);
    if (group.reveal == Reveal::nothing) details += std::exchange(late_hint, "");
    Json test = gradescope_test(result.problem + ": " + group.name, group.verdict,
                                details.empty() ? render::verdict_words(group.verdict) : details);
    test["score"] = group.grade.score().value_or(0);
    test["max_score"] = group.grade.max_score();
    test["visibility"] = group.reveal == Reveal::nothing ? "after_published" : "visible";
    tests.push_back(std::move(test));
  }
}

}  // namespace

SubmissionMetadata load_gradescope_submission(const fs::path& file) {
  const auto unusable = [&](const std::string& cause) {
    return InputError(file, cause, "Use the submission_metadata.json that Gradescope writes.");
  };
  const auto check_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kDeepestMetadata) throw unusable("is nested more than 64 levels deep");
    return true;
  };
  const Json json = Json::parse(read_user_file(file, kLargestMetadata), check_depth, false);
  if (!json.is_object()) throw unusable("is not a JSON object");

  SubmissionMetadata submission{.file = file, .created_at = string_at(json, "/created_at")};
  if (submission.created_at.empty()) throw unusable("has no 'created_at'");
  const std::string due_date = string_at(json, "/assignment/due_date");
  for (const Json& user : json.value("users", Json())) {
    submission.users.push_back(read_user(user, due_date));
  }
  // A teacher's trial run belongs to no student.
  if (submission.users.empty()) submission.users.push_back({.due_date = due_date});
  return submission;
}

std::string to_gradescope(const Report& report, const AdjustedTotal& total) {
  Json tests = Json::array();
  for (const Result& result : report.results) {
    if (!result.grade.score()) {
      throw MachineError(fmt::format("{} has no score, because the judge failed: {}",
                                     result.problem, render::describe_first_failure(result)));
    }
    add_gradescope_tests(tests, result);
  }
  for (Json& test : tests) {
    test["output"] = excerpt(test["output"].get<std::string>(), kMostOutputBytes / tests.size());
  }
  // Without "text", Gradescope would take the top-level output for HTML.
  Json results = {{"output", printable(join(total.remarks, "\n"))},
                  {"output_format", "text"},
                  {"test_output_format", "text"},
                  {"test_name_format", "text"},
                  {"stdout_visibility", "hidden"},
                  {"tests", std::move(tests)}};
  if (!total.score) throw MachineError("the submission has no total");
  results["score"] = *total.score;
  return results.dump(2) + '\n';
}

Service gradescope_service() {
  const auto results = [](const Outcome& outcome) {
    return std::optional(to_gradescope(outcome.full, outcome.total));
  };
  return {
      .name = "gradescope",
      .is_running = [] { return fs::exists(kMetadataFile) && fs::is_directory("submission"); },
      .submission_folder = "submission",
      .results_folder = "results",
      .assignment_folder =
          [] { return fs::path(fs::is_directory("source/course") ? "source/course" : "source"); },
      .read_metadata = [] { return load_gradescope_submission(kMetadataFile); },
      .grade_files = {{.name = "results.json", .in_results_folder = true, .text = results}},
      .grades_unfinished_jobs = true,
      .students_read_log = false,
      .bundle = Bundle{.kind = PrivateBundle{},
                       .name = "autograder.zip",
                       .instructions = "Upload it under Configure Autograder on Gradescope."}};
}

}  // namespace gauntlet::course_ci
