#include "explain/suspect.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compile/assembly/assembly.hpp"
#include "explain/deadline.hpp"
#include "judge/check.hpp"
#include "judge/shared_cases.hpp"
#include "support/encoding/decode.hpp"
#include "support/printable.hpp"

namespace gauntlet::explain {
namespace {

constexpr double kQuickSeconds = 0.5;

// Ample time for a run on a tiny input.
double start_seconds_of(const compile::Program& program) {
  return program.runtime == source::Runtime::none ? 0.05 : 0.4;
}

// Runs a Java or Python program on the first of these inputs with one start of its runtime.
std::vector<Trial> run_together(Trials& trials, const compile::Program& program,
                                const std::vector<Trial>& wanted) {
  const Case& rules = trials.problem().defaults;
  const judge::Context context = judge::context_for(trials.resources(), rules.check);
  if (!judge::may_share_runtime(context, program) ||
      rules.run != Invocation{.name = rules.run.name}) {
    return {};
  }
  std::vector<compile::BatchItem> items;
  for (const Trial& trial : wanted) {
    if (trial.rules != nullptr) break;
    items.push_back({.input = trial.input});
  }
  if (items.size() < compile::kSmallestSharedBatch) return {};
  // A batch may use half of its limit.
  Limits limits = rules.limits;
  limits.time_seconds = 2 * kQuickSeconds;
  limits.time_factors = false;
  std::vector<Trial> done;
  for (compile::SharedRun& run : context.runtimes->run(program, limits, items)) {
    Trial trial = wanted[done.size()];
    const Case test =
        case_like(rules, "stress", Content::of_text(trial.input), Content::of_text(trial.expected));
    trial.result = {
        .verdict =
            judge::check_output(context, test, Content::of_text(run.output), &program).verdict,
        .error_output = run.facts.error_output};
    if (trial.result.verdict == Verdict::JE) break;
    trial.actual = std::move(run.output);
    done.push_back(std::move(trial));
  }
  return done;
}

}  // namespace

source::Family family_of(Trials& trials, const Suspect& suspect) {
  const source::Language* const language =
      source::language_named(trials.resources().builder.toolchains().languages(), suspect.language);
  return language != nullptr ? language->family : source::Family::other;
}

compile::Build build_like(Trials& trials, const Suspect& suspect, const source::Sources& sources,
                          std::vector<std::string> extra_flags) {
  compile::BuildOptions options = compile::submission_options(trials.problem());
  options.withheld_fixes = suspect.program.withheld_fixes;
  options.extra_flags = std::move(extra_flags);
  return trials.resources().builder.build(sources, options);
}

std::vector<Trial> run_quickly(Trials& trials, compile::Program program,
                               const std::vector<Trial>& wanted) {
  constexpr std::size_t kFewestRuns = 3;
  const Deadline deadline(kQuickSeconds);
  std::vector<Trial> done = run_together(trials, program, wanted);
  const double limit =
      compile::command_for(program, trials.problem().defaults.limits).limits.cpu_seconds;
  program.time_share = std::min(1.0, (start_seconds_of(program) + 0.1) / limit);
  while (done.size() < wanted.size() && (done.size() < kFewestRuns || !deadline.passed())) {
    Trial trial = trials.rerun(program, wanted[done.size()]);
    if (trial.result.verdict == Verdict::TLE) break;
    done.push_back(std::move(trial));
  }
  return done;
}

std::optional<compile::Captured> run_unjudged(Trials& trials, const compile::Program& program,
                                              const Trial& like, const std::string& input) {
  const Case& rules = like.rules != nullptr ? *like.rules : trials.problem().defaults;
  exec::Command command = compile::command_for(program, rules.limits);
  compile::add_invocation(command, rules.run, Content::of_text(input));

  command.limits.cpu_seconds = std::min(command.limits.cpu_seconds,
                                        start_seconds_of(program) + 3 * like.result.cpu_ms / 1000);
  const auto run = trials.resources().sandbox.start(command);
  compile::Captured done{.output = read_all(*run, kMebibyte)};
  done.facts = run->finish();
  const exec::Ending ending = done.facts.ending;
  if (ending != exec::Ending::exited && ending != exec::Ending::signalled) return std::nullopt;
  if (const std::string& file = rules.run.file_io.output; !file.empty()) {
    done.output = run->read_file(file, kMebibyte).value_or("");
  }
  return done;
}

std::string describe_line(const source::Sources& sources, const std::string& file,
                          std::size_t number) {
  const std::string& bytes = sources.files.at(file);
  const std::vector<std::string> lines = split_lines(decode(bytes).value_or(Decoded{bytes}).text);
  std::string text = fmt::format("line {}", number);
  if (sources.files.size() > 1) text += " of " + file;
  if (number == 0 || number > lines.size()) return text;
  return fmt::format("{} (`{}`)", text, excerpt(trim(lines[number - 1]), 100));
}

bool describes_a_line(const std::string& text) {
  return contains(text, " line ") && contains(text, " (`");
}

std::optional<std::string> file_named(const source::Sources& sources, const fs::path& path) {
  for (const auto& file : sources.files) {
    if (path.filename() == fs::path(file.first).filename()) return file.first;
  }
  return std::nullopt;
}

const source::Sources& own_files(const compile::Build& build, const Suspect& suspect) {
  return build.assembly ? build.assembly->own : suspect.sources;
}

}  // namespace gauntlet::explain
