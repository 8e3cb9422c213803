#include <cmath>

#include "render/class_keys.hpp"
#include "render/details.hpp"
#include "render/yaml_report.hpp"

namespace gauntlet::render {
namespace {

constexpr auto kOneLine = YamlWriter::Style::one_line;

double to_microsecond(double milliseconds) { return std::round(milliseconds * 1000) / 1000; }

void write_difference(YamlWriter& yaml, const Difference& difference) {
  yaml.integer("line", difference.line);
  if (difference.expected) yaml.text("expected", *difference.expected);
  if (difference.actual) yaml.text("actual", *difference.actual);
}

void write_case(YamlWriter& yaml, const CaseResult& result) {
  yaml.text("name", result.name);
  yaml.text("verdict", name_of(result.verdict));
  if (result.credit != (result.verdict == Verdict::AC ? 1 : 0)) {
    yaml.number("credit", result.credit);
  }
  if (was_measured(result)) {
    yaml.number("cpu_ms", to_microsecond(result.cpu_ms));
    yaml.number("wall_ms", to_microsecond(result.wall_ms));
    yaml.integer("memory_kib", result.memory_kib);
  }
  yaml.text_if_any("message", result.message);
  if (result.difference) {
    yaml.map("difference", [&] { write_difference(yaml, *result.difference); });
  }
  yaml.text_if_any("judge_message", result.judge_message);
  yaml.text_if_any("error_output", result.error_output);
  yaml.text_if_any("input", result.input);
  if (result.repeated_alone) yaml.flag("repeated_alone", true);
  if (result.approximate) yaml.flag("approximate", true);
}

void write_group(YamlWriter& yaml, const GroupResult& group) {
  yaml.text("name", group.name);
  yaml.text("verdict", name_of(group.verdict));
  yaml.number("score", group.score);
  yaml.number("max_score", group.max_score);
  yaml.text("reveal", name_of(group.reveal));
  yaml.text_if_any("message", group.message);
  if (group.cases.empty()) return;
  yaml.list(
      "cases", group.cases, [&](const CaseResult& result) { write_case(yaml, result); }, kOneLine);
}

void write_counterexample(YamlWriter& yaml, const Counterexample& example) {
  yaml.text("input", example.input);
  yaml.text("expected", example.expected);
  yaml.text("actual", example.actual);
  yaml.text("verdict", name_of(example.verdict));
  yaml.text_if_any("message", example.message);
  yaml.text_if_any("picture", example.picture);
}

void write_grading(YamlWriter& yaml, const Grading& grading) {
  yaml.number("raw_score", grading.raw_score);
  yaml.number("penalty", grading.penalty);
  yaml.text_if_any("submitted", grading.submitted);
  yaml.text_if_any("lateness", grading.lateness);
  if (grading.late_percent > 0) yaml.number("late_percent", grading.late_percent);
  yaml.text_if_any("override_reason", grading.override_reason);
  if (grading.unsettled) yaml.flag("unsettled", true);
  if (grading.kept) yaml.flag("kept", true);
  yaml.text_if_any("first_failure", grading.first_failure);
  if (grading.challenge) {
    yaml.map("challenge", [&] { write_counterexample(yaml, *grading.challenge); });
  }
}

}  // namespace

void write_keys(YamlWriter& yaml, const Environment& environment) {
  yaml.text("version", environment.version);
  yaml.text("isolation", environment.isolation);
}

void write_keys(YamlWriter& yaml, const Result& result) {
  yaml.text_if_any("student", result.student);
  yaml.text("submission", result.submission);
  yaml.text("problem", result.problem);
  yaml.text("language", result.language);
  yaml.text("verdict", name_of(result.verdict));
  yaml.number("score", result.score);
  yaml.number("max_score", result.max_score);
  if (result.grading) write_grading(yaml, *result.grading);
  yaml.text_if_any("message", result.message);
  yaml.text_if_any("compiler_output", result.compiler_output);
  if (!result.notes.empty()) yaml.texts("notes", result.notes);
  yaml.text_if_any("source_hash", result.source_hash);
  yaml.text_if_any("cases_hash", result.cases_hash);
  if (result.seed) yaml.text("seed", *result.seed);
  if (result.time_limit_seconds > 0) yaml.number("time_limit_seconds", result.time_limit_seconds);
  if (result.memory_limit_mib > 0) yaml.number("memory_limit_mib", result.memory_limit_mib);
  yaml.list("groups", result.groups, [&](const GroupResult& group) { write_group(yaml, group); });
  if (result.runs) yaml.integer("runs", *result.runs);
  if (result.counterexample) {
    yaml.map("counterexample", [&] { write_counterexample(yaml, *result.counterexample); });
  }
  yaml.text_if_any("diagnosis", result.diagnosis);
}

std::string to_yaml(const Report& report) {
  YamlWriter yaml;
  yaml.text("format", kReportFormat);
  yaml.map("environment", [&] { write_keys(yaml, report.environment); });
  yaml.list("results", report.results, [&](const Result& result) { write_keys(yaml, result); });
  if (report.course) yaml.map("class", [&] { write_class(yaml, *report.course); });
  return yaml.take();
}

}  // namespace gauntlet::render
