#include "course_ci/services/classroom50.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <nlohmann/json.hpp>

#include "course_ci/services/github.hpp"
#include "course_ci/services/service.hpp"
#include "model/totals.hpp"
#include "render/details.hpp"
#include "render/markdown.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr std::size_t kLongestTestOutput = 2000;
// GitHub takes 125,000 characters for the notes of a release.
constexpr std::size_t kLongestReleaseNotes = 100'000;

// The keys that say whose submission this is, from the variables that Classroom 50 sets.
std::map<std::string, std::string> classroom50_identity() {
  Diagnostics missing;
  const auto required = [&](const char* name) {
    const std::optional<std::string> value = environment_variable(name);
    if (!value) {
      missing.add(
          {.cause = fmt::format("the variable {} is not set", name),
           .remedy = "Classroom 50's runner sets it. Elsewhere, choose another --service."});
    }
    return value.value_or("");
  };
  const std::string commit = required("COMMIT_URL");
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  ::gmtime_r(&now, &utc);
  // The runner puts its own owner, type and time of submission over these.
  std::map<std::string, std::string> identity = {
      {"classroom", required("CLASSROOM")},
      {"assignment", required("ASSIGNMENT")},
      {"assignment_type", environment_variable("ASSIGNMENT_TYPE").value_or("individual")},
      {"owner", required(environment_variable("OWNER") ? "OWNER" : "USERNAME")},
      {"submission", required("SUBMISSION_TAG")},
      {"commit", commit},
      {"release", required("RELEASE_URL")},
      {"review", environment_variable("REVIEW_URL").value_or(commit)},
      {"datetime", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", utc)}};
  missing.throw_if_any();
  return identity;
}

fs::path classroom50_bundle_folder() {
  if (const auto folder = environment_variable("CLASSROOM50_BUNDLE_DIR")) return *folder;
  throw InputError("", "on Classroom 50 the assignment must come from the teacher's bundle",
                   "Name it with --assignment, as the autograder.py of 'gauntlet bundle' does.");
}

std::optional<std::string> classroom50_result(const Outcome& outcome) {
  if (!all_scored(outcome.shown)) return std::nullopt;
  return to_classroom50(outcome.shown, classroom50_identity());
}

// Classroom 50 also copies these notes to the job's summary.
std::optional<std::string> release_notes(const Outcome& outcome) {
  if (!all_scored(outcome.shown)) return std::nullopt;
  return render::to_markdown(outcome.shown, kLongestReleaseNotes);
}

}  // namespace

std::string to_classroom50(const Report& report,
                           const std::map<std::string, std::string>& identity) {
  const WholePoints whole = in_whole_points(report.results);
  nlohmann::ordered_json tests = nlohmann::ordered_json::array();
  for (const auto& [result, group, score, max_score] : whole.parts) {
    const std::string output = render::has_run(*result) ? render::describe_group(group)
                                                        : render::verdict_words(result->verdict);
    tests.push_back({{"test-name", printable_line(result->problem + "/" + group.name)},
                     {"passed", group.verdict == Verdict::AC},
                     {"score", score},
                     {"max-score", max_score},
                     {"output", excerpt(output, kLongestTestOutput)}});
  }
  nlohmann::ordered_json json = {{"schema", "classroom50/result/v1"}};
  for (const auto& [key, value] : identity) json[key] = printable_line(value);
  json["score"] = whole.score;
  json["max-score"] = whole.max_score;
  json["tests"] = std::move(tests);
  return json.dump(2) + '\n';
}

Service classroom50_service() {
  return {.name = "classroom50",
          .is_running =
              [] {
                return environment_variable("CLASSROOM") && environment_variable("SUBMISSION_TAG");
              },
          .check_environment = [] { classroom50_identity(); },
          .assignment_folder = classroom50_bundle_folder,
          .grade_files = {{.name = "result.json", .text = classroom50_result},
                          {.name = "release-body.md", .text = release_notes}},
          .pause_commands = make_command_pause,
          .annotations = github_annotations,
          .bundle = Bundle{.kind = PublicBundle{.generated_folder = "gauntlet",
                                                .is_student_repository = false,
                                                .largest_mib = 10},
                           .name = "autograder",
                           .instructions = "Copy its contents to CLASSROOM/autograders/ASSIGNMENT/ "
                                           "in your classroom50 repository."}};
}

}  // namespace gauntlet::course_ci
