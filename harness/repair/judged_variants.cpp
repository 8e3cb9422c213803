// Lets the judge itself make each run. That is slow, but fits every kind of case.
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
      const Verdict verdict =
          build.program ? verdict_of(build, *jobs[i].example, outcome.output) : Verdict::CE;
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

  Verdict verdict_of(const compile::Build& build, const Example& example,
                     std::string& output) const {
    // Many edits make an endless loop, which must not get the whole time limit.
    constexpr double kSecondsForSmallCase = 0.03;
    Case test = example.test;
    if (test.probe.kind == Probe::Kind::output) {
      if (example.is_small)
        test.limits.time_seconds = std::min(test.limits.time_seconds, kSecondsForSmallCase);
      return judge::judge_case(setting_.resources, *build.program, test, &output).verdict;
    }
    // A unit test needs its group's build.
    test.limits.time_seconds = std::min(test.limits.time_seconds, 10 * kSecondsForSmallCase);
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
