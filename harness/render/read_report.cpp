#include <fmt/core.h>

#include <optional>

#include "render/class_keys.hpp"
#include "render/optional_keys.hpp"
#include "render/yaml_report.hpp"
#include "support/printable.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::render {
namespace {

constexpr std::size_t kLargestReport = 512 * kMebibyte;

CaseResult read_case(const Setting& map) {
  CaseResult result{.name = map.at("name").text(), .verdict = map.at("verdict").named<Verdict>()};
  result.credit = optional_number(map, "credit").value_or(result.verdict == Verdict::AC ? 1 : 0);
  result.cpu_ms = number_or_zero(map, "cpu_ms");
  result.wall_ms = number_or_zero(map, "wall_ms");
  if (const Setting* const memory = map.find("memory_kib")) result.memory_kib = memory->integer();
  result.message = text_or_empty(map, "message");
  if (const Setting* const difference = map.find("difference")) {
    result.difference = {.line = difference->at("line").integer(),
                         .expected = optional_text(*difference, "expected"),
                         .actual = optional_text(*difference, "actual")};
  }
  result.judge_message = text_or_empty(map, "judge_message");
  result.error_output = text_or_empty(map, "error_output");
  result.input = text_or_empty(map, "input");
  result.repeated_alone = flag_or_false(map, "repeated_alone");
  result.approximate = flag_or_false(map, "approximate");
  return result;
}

GroupResult read_group(const Setting& map) {
  GroupResult group{.name = map.at("name").text(), .verdict = map.at("verdict").named<Verdict>()};
  group.score = optional_number(map, "score");
  group.max_score = map.at("max_score").number();
  if (const Setting* const reveal = map.find("reveal")) group.reveal = reveal->named<Reveal>();
  group.message = text_or_empty(map, "message");
  group.cases = read_list(map, "cases", read_case);
  return group;
}

Counterexample read_counterexample(const Setting& map) {
  Counterexample example{.input = map.at("input").text()};
  example.expected = text_or_empty(map, "expected");
  example.actual = text_or_empty(map, "actual");
  if (const Setting* const verdict = map.find("verdict")) {
    example.verdict = verdict->named<Verdict>();
  }
  example.message = text_or_empty(map, "message");
  example.picture = text_or_empty(map, "picture");
  return example;
}

Grading read_grading(const Setting& map) {
  Grading grading{.raw_score = optional_number(map, "raw_score"),
                  .submitted = text_or_empty(map, "submitted"),
                  .lateness = text_or_empty(map, "lateness"),
                  .late_percent = number_or_zero(map, "late_percent"),
                  .penalty = number_or_zero(map, "penalty"),
                  .override_reason = text_or_empty(map, "override_reason"),
                  .unsettled = flag_or_false(map, "unsettled"),
                  .kept = flag_or_false(map, "kept"),
                  .first_failure = text_or_empty(map, "first_failure")};
  if (const Setting* const example = map.find("challenge")) {
    grading.challenge = read_counterexample(*example);
  }
  return grading;
}

Result read_result(const Setting& map) {
  Result result;
  result.student = text_or_empty(map, "student");
  result.submission = text_or_empty(map, "submission");
  result.problem = map.at("problem").text();
  result.language = text_or_empty(map, "language");
  result.verdict = map.at("verdict").named<Verdict>();
  result.score = optional_number(map, "score");
  result.max_score = map.at("max_score").number();
  result.message = text_or_empty(map, "message");
  result.compiler_output = text_or_empty(map, "compiler_output");
  if (const Setting* const notes = map.find("notes")) result.notes = notes->texts();
  result.source_hash = text_or_empty(map, "source_hash");
  result.cases_hash = text_or_empty(map, "cases_hash");
  result.seed = optional_text(map, "seed");
  result.time_limit_seconds = number_or_zero(map, "time_limit_seconds");
  result.memory_limit_mib = number_or_zero(map, "memory_limit_mib");
  result.groups = read_list(map, "groups", read_group);
  if (const Setting* const runs = map.find("runs")) result.runs = runs->integer();
  if (const Setting* const example = map.find("counterexample")) {
    result.counterexample = read_counterexample(*example);
  }
  result.diagnosis = text_or_empty(map, "diagnosis");
  if (map.find("penalty") != nullptr) result.grading = read_grading(map);
  return result;
}

void check_format(const Setting& document, const std::string& file_name) {
  const Setting* const format = document.is_map() ? document.find("format") : nullptr;
  if (format == nullptr) {
    throw InputError(file_name, "is not a report: it has no 'format' key",
                     "Name a file written by --report, or the report.yaml of a graded class.");
  }
  if (format->text() == kReportFormat) return;
  format->fail(fmt::format("its format is '{}', but this version of Gauntlet reads '{}'",
                           excerpt(format->text(), 60), kReportFormat),
               "Name a report of judge, stress, grade or ci; or update Gauntlet.");
}

}  // namespace

Report parse_report(std::string_view yaml, const std::string& file_name) {
  Report report;
  // Held back, because a file of another format is better told so than told what it lacks.
  Diagnostics first_fault;
  const auto add_result = [&](const Setting& item) {
    if (!first_fault.empty()) return;
    first_fault.attempt([&] { report.results.push_back(read_result(item)); });
  };
  const Setting document = Setting::parse(yaml, file_name, {"results", add_result});
  check_format(document, file_name);
  for (const Setting& aliased : document.at("results").items()) add_result(aliased);
  first_fault.throw_if_any();

  const Setting& environment = document.at("environment");
  report.environment.version = text_or_empty(environment, "version");
  report.environment.isolation = text_or_empty(environment, "isolation");
  if (const Setting* const record = document.find("class")) {
    report.course = read_class(*record, report.results);
  }
  return report;
}

Report load_report(const fs::path& file) {
  return parse_report(read_user_file(file, kLargestReport), file);
}

}  // namespace gauntlet::render
