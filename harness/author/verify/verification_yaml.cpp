// Writes the report of `gauntlet verify`. It is never read back, cached or shown to students, so
// these functions are the only list of its keys.
#include <cmath>

#include "author/verify/verification.hpp"
#include "explain/search.hpp"
#include "support/yaml/records.hpp"

namespace gauntlet::author {
namespace {

void write_findings(YamlWriter& yaml, std::string_view key, const std::vector<Diagnostic>& found) {
  yaml.list(key, found, [&](const Diagnostic& finding) {
    yaml.text("file", finding.file);
    if (finding.line > 0) yaml.integer("line", finding.line);
    yaml.text("cause", finding.cause);
    yaml.text("remedy", finding.remedy);
  });
}

void write_check(YamlWriter& yaml, const Check& check) {
  yaml.text("name", check.name);
  yaml.text("status", status_of(check));
  yaml.text("summary", check.summary);
  write_findings(yaml, "errors", check.errors);
  write_findings(yaml, "warnings", check.warnings);
}

void write_solution(YamlWriter& yaml, const JudgedSolution& solution) {
  yaml.text("program", solution.name);
  yaml.text("verdict", name_of(solution.result.verdict));
  yaml.number("score", solution.result.grade.score());
  if (solution.declared.step > 0) yaml.integer("step", solution.declared.step);
  yaml.text_if_any("mistake", solution.declared.mistake);
  yaml.texts("caught_by", solution.caught_by);
}

void write_timed_run(YamlWriter& yaml, std::string_view key, const std::optional<TimedRun>& run) {
  if (!run) return yaml.null(key);
  yaml.map(key, [&] {
    yaml.text("program", run->solution);
    yaml.text("case", run->test);
    yaml.number("seconds", std::round(run->seconds * 1e4) / 1e4);
    yaml.flag("stopped", run->stopped);
  });
}

void write_timing(YamlWriter& yaml, const Timing& timing) {
  yaml.number("limit", timing.limit);
  yaml.number("suggested_limit", timing.suggested_limit);
  write_timed_run(yaml, "slowest_right", timing.slowest_right);
  write_timed_run(yaml, "fastest_too_slow", timing.fastest_too_slow);
}

void write_change(YamlWriter& yaml, const SourceChange& change) {
  yaml.text("file", change.file);
  yaml.integer("line", change.line);
  yaml.integer("column", change.column);
  yaml.text("change", change.description);
  yaml.text("before", change.before);
  yaml.text("after", change.after);
}

void write_mutation(YamlWriter& yaml, const Mutation& mutation) {
  yaml.integer("possible", static_cast<std::int64_t>(mutation.possible));
  yaml.integer("tried", static_cast<std::int64_t>(mutation.tried));
  yaml.integer("uncompilable", static_cast<std::int64_t>(mutation.uncompilable));
  yaml.integer("killed", static_cast<std::int64_t>(mutation.killed));
  yaml.list("holes", mutation.holes, [&](const Hole& hole) {
    write_change(yaml, hole.change);
    yaml.text_if_any("group", hole.group);
    const Counterexample shown = explain::bounded(hole.counterexample);
    yaml.map("counterexample", [&] {
      yaml.text("verdict", name_of(shown.verdict));
      yaml.text("input", shown.input);
      yaml.text("expected", shown.expected);
      yaml.text("actual", shown.actual);
    });
  });
  yaml.list("survivors", mutation.survivors,
            [&](const SourceChange& change) { write_change(yaml, change); });
}

void write_verification(YamlWriter& yaml, const Verification& found) {
  yaml.text("problem", found.problem);
  yaml.flag("sound", is_sound(found));
  if (found.seed) yaml.text("seed", *found.seed);
  yaml.text_if_any("cases_hash", found.cases_hash);
  yaml.list("checks", found.checks, [&](const Check& check) { write_check(yaml, check); });
  yaml.list("solutions", found.solutions,
            [&](const JudgedSolution& solution) { write_solution(yaml, solution); });
  if (const auto& timing = found.timing) yaml.map("timing", [&] { write_timing(yaml, *timing); });
  if (const auto& mutation = found.mutation) {
    yaml.map("mutation", [&] { write_mutation(yaml, *mutation); });
  }
}

}  // namespace

std::string to_yaml(const Environment& environment,
                    const std::vector<Verification>& verifications) {
  YamlWriter yaml;
  yaml.text("format", "gauntlet-verify/1");
  FieldWriter{yaml}("environment", environment);
  yaml.list("problems", verifications,
            [&](const Verification& found) { write_verification(yaml, found); });
  return yaml.take();
}

}  // namespace gauntlet::author
