// Lets the judge itself make each run. That is slow, but fits every kind of case.
#include <cmath>

#include "judge/attempt.hpp"
#include "judge/judge.hpp"
#include "repair/variants.hpp"

namespace gauntlet::repair {
namespace {

class JudgedVariants final : public Variants {
 public:
  JudgedVariants(const Setting& setting, const EditedFile& file, std::optional<BuiltSchema> schema)
      : setting_(setting),
        revision_(file.revision),
        file_(file.file),
        edits_(file.edits),
        schema_(std::move(schema)) {}

  std::vector<Outcome> run(std::span<const Job> jobs) override {
    std::vector<Outcome> outcomes(jobs.size());
    for (std::size_t i = 0; i < jobs.size() && setting_.seconds_left() > 0; ++i) {
      const compile::Build build = build_of(jobs[i].edit);
      Outcome& outcome = outcomes[i];
      const double start = cpu_seconds_used();
      const Verdict verdict =
          build.program ? verdict_of(build, jobs[i], outcome.output) : Verdict::CE;
      outcome.steps = std::llround((cpu_seconds_used() - start) * kJudgedStepsPerSecond);
      outcome.passed = verdict == Verdict::AC;
      if (verdict == Verdict::AC || verdict == Verdict::WA) outcome.ending = Ending::finished;
      if (verdict == Verdict::RTE || verdict == Verdict::CE) outcome.ending = Ending::crashed;
    }
    return outcomes;
  }

 private:
  compile::Build build_of(std::size_t edit) const {
    if (!schema_) {
      const Revision revision =
          edit == kUnedited ? revision_ : revision_.with(file_, *edits_[edit]);
      return setting_.resources.builder.build(revision.sources(), setting_.options);
    }
    if (edit != kUnedited && schema_->numbers[edit] == 0) return {};
    compile::Build build{.program = schema_->program};
    build.program->environment.push_back(
        "GAUNTLET_EDIT=" + std::to_string(edit == kUnedited ? 0 : schema_->numbers[edit]));
    return build;
  }

  Verdict verdict_of(const compile::Build& build, const Job& job, std::string& output) const {
    const Example& example = *job.example;
    Case test = example.test;
    // Many edits make an endless loop, which must not get the whole time limit.
    const double start_seconds = source::is_c_or_cpp(setting_.language.family) ? 0.02 : 0.4;
    const double limit = compile::command_for(*build.program, test.limits).limits.cpu_seconds;
    test.limits.time_seconds = std::min(
        limit, start_seconds + static_cast<double>(job.most_steps) / kJudgedStepsPerSecond);
    test.limits.time_factors = false;
    if (test.probe.kind == Probe::Kind::output) {
      const judge::Context context = judge::context_for(setting_.resources, test.check);
      judge::Attempt attempt = judge::attempt_case(
          {.context = context, .program = *build.program, .test = test, .wants_start = true}, 1);
      output = std::move(attempt.output_start);
      return attempt.assessment.verdict;
    }
    // A unit test needs its group's build.
    Suite alone = setting_.suite;
    alone.problem.all_groups = std::make_shared<std::vector<Group>>(every_group(alone.problem));
    alone.problem.groups = {setting_.suite.problem.groups[example.group]};
    alone.problem.groups[0].cases = {test};
    alone.problem.groups[0].require_pass.clear();
    return judge::judge(setting_.resources, alone, build, {.is_trial = true}).verdict;
  }

  const Setting& setting_;
  Revision revision_;
  std::string file_;
  std::vector<const source::Edit*> edits_;
  std::optional<BuiltSchema> schema_;
};

}  // namespace

std::unique_ptr<Variants> judged_variants(const Setting& setting, const EditedFile& file,
                                          bool is_switched) {
  std::optional<BuiltSchema> schema = is_switched ? build_schema(setting, file) : std::nullopt;
  if (is_switched && !schema) return nullptr;
  return std::make_unique<JudgedVariants>(setting, file, std::move(schema));
}

}  // namespace gauntlet::repair
