#include "course_ci/services/classroom50.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>

#include "course_ci/services/github.hpp"
#include "course_ci/services/service_table.hpp"
#include "render/details.hpp"
#include "render/markdown.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr std::size_t kLongestTestOutput = 2000;
// GitHub takes 125,000 characters for the notes of a release.
constexpr std::size_t kLongestReleaseNotes = 100'000;

// Classroom 50 adds up its tests, so a problem that is scored in another way becomes a single one.
std::vector<GroupResult> additive_parts(const Result& result) {
  double score = 0;
  double max_score = 0;
  for (const GroupResult& group : result.groups) {
    score += group.score.value_or(0);
    max_score += group.max_score;
  }
  constexpr double kRounding = 1e-3;
  if (std::abs(score - result.score.value_or(0)) < kRounding &&
      std::abs(max_score - result.max_score) < kRounding) {
    return result.groups;
  }
  return {{.name = "all",
           .verdict = result.verdict,
           .score = result.score,
           .max_score = result.max_score}};
}

double scale_for_whole_numbers(const Report& report) {
  double total = 0;
  bool whole = true;
  for (const Result& result : report.results) {
    for (const GroupResult& group : additive_parts(result)) {
      total += group.max_score;
      whole = whole && group.max_score == std::round(group.max_score);
    }
  }
  return whole || total >= 100 ? 1 : 100 / total;
}

// Rounding never turns part of the marks into all of them.
long whole_score(const GroupResult& group, long whole_max) {
  const double score = group.score.value_or(0);
  if (score >= group.max_score) return whole_max;
  const long rounded = std::lround(score / group.max_score * static_cast<double>(whole_max));
  return std::max(0L, std::min(rounded, whole_max - 1));
}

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
  const double scale = scale_for_whole_numbers(report);
  nlohmann::ordered_json tests = nlohmann::ordered_json::array();
  double exact_max = 0;
  long max_score = 0;
  long score = 0;
  for (const Result& result : report.results) {
    for (const GroupResult& group : additive_parts(result)) {
      // Rounding the running total makes three thirds of 100 add up to 100.
      exact_max += group.max_score * scale;
      const long group_max = std::lround(exact_max) - max_score;
      const long group_score = whole_score(group, group_max);
      max_score += group_max;
      score += group_score;
      const std::string output = render::has_run(result) ? render::describe_group(group)
                                                         : render::verdict_words(result.verdict);
      tests.push_back({{"test-name", printable_line(result.problem + "/" + group.name)},
                       {"passed", group.verdict == Verdict::AC},
                       {"score", group_score},
                       {"max-score", group_max},
                       {"output", excerpt(output, kLongestTestOutput)}});
    }
  }
  nlohmann::ordered_json json = {{"schema", "classroom50/result/v1"}};
  for (const auto& [key, value] : identity) json[key] = printable_line(value);
  json["score"] = score;
  json["max-score"] = max_score;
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
