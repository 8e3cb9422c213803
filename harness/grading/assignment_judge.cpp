#include "grading/assignment_judge.hpp"

#include <algorithm>
#include <utility>

#include "model/scoring.hpp"

namespace gauntlet::grading {
namespace {

// The first group whose cases students may see. Hidden cases must never choose a file, or sending
// many variants would pay.
const Group* sample_group_of(const Problem& problem) {
  if (problem.is_project()) return nullptr;
  const auto samples = std::ranges::find_if(problem.groups, [](const Group& group) {
    return (!group.cases.empty() || !group.tests.empty()) && !group.has_derived_cases() &&
           (lowercase(group.name).starts_with("sample") || group.reveal == Reveal::cases);
  });
  return samples != problem.groups.end() ? &*samples : nullptr;
}

// The problem with only the first cases of that group.
Problem samples_of(Problem problem, Group group) {
  constexpr std::size_t kMostSamples = 3;
  group.cases.resize(std::min(group.cases.size(), kMostSamples));
  group.require_pass.clear();
  group.scoring = Scoring::pass_fail;
  problem.all_groups = std::make_shared<std::vector<Group>>(every_group(problem));
  problem.groups = {std::move(group)};
  return problem;
}

}  // namespace

AssignmentJudge::AssignmentJudge(compile::Resources& resources, const Assignment& assignment,
                                 const std::vector<Suite>& suites, judge::JudgeOptions options,
                                 const explain::ExplainOptions& explaining)
    : resources_(resources),
      suites_(suites),
      options_(std::move(options)),
      hints_(assignment.hints),
      rules_{.languages = resources.builder.toolchains().languages()},
      samples_(suites.size()),
      samples_built_(suites.size()) {
  rules_.passes_samples = [this](const source::Sources& sources, std::size_t problem) {
    return verdict_on_samples(sources, problem) == Verdict::AC;
  };
  rules_.compiles = [this](const source::Sources& sources, std::size_t problem) {
    return build(problem, sources).program.has_value();
  };
  for (std::size_t i = 0; i < suites.size(); ++i) {
    rules_.targets.push_back({suites[i].problem.name, assignment.problems.at(i).patterns,
                              resources.builder.teacher_files().needs(
                                  compile::submission_options(suites[i].problem), rules_.languages),
                              sample_group_of(suites[i].problem) != nullptr,
                              suites[i].problem.is_project()});
    explainers_.push_back(std::make_unique<explain::Explainer>(resources, suites[i], explaining));
  }
}

AssignmentJudge::~AssignmentJudge() = default;

Matching AssignmentJudge::match(const Work& work, const std::vector<Choice>& choices) {
  return match_files(work, rules_, choices);
}

compile::Build AssignmentJudge::build(std::size_t problem, const source::Sources& sources) {
  return resources_.builder.build(sources, compile::submission_options(suites_[problem].problem));
}

Verdict AssignmentJudge::verdict_on_samples(const source::Sources& sources, std::size_t problem) {
  const Suite& whole = suites_[problem];
  const Group* const group = sample_group_of(whole.problem);
  if (group == nullptr) return Verdict::SKIPPED;
  std::call_once(samples_built_[problem], [&] {
    samples_[problem] =
        judge::build_suite(resources_, samples_of(whole.problem, *group), whole.seed);
  });
  const Result result = judge::judge(resources_, samples_[problem], build(problem, sources),
                                     {.rerun = options_.rerun, .is_trial = true});
  if (result.verdict == Verdict::JE) throw MachineError(result.message);
  return result.verdict;
}

Result AssignmentJudge::try_on_all_cases(const source::Sources& sources, std::size_t problem) {
  return judge::judge(resources_, suites_[problem], build(problem, sources),
                      {.rerun = options_.rerun, .is_trial = true});
}

Result AssignmentJudge::unjudged(std::size_t problem, Verdict verdict, std::string message) const {
  const Suite& suite = suites_[problem];
  Result result{.problem = suite.problem.name,
                .message = std::move(message),
                .cases_hash = suite.hash,
                .seed = suite.seed,
                .hints = hints_};
  score_unjudged(suite.problem, verdict, result);
  return result;
}

Result AssignmentJudge::judge(std::size_t problem, const Match& match, const std::string& folder) {
  const Selection* const selected = selection_of(match);
  if (selected == nullptr) {
    const bool failed = std::holds_alternative<Failed>(match);
    return unjudged(problem, failed ? Verdict::JE : Verdict::MISSING, reason_of(match));
  }
  judge::JudgeOptions options = options_;
  if (!options.keep_output.empty()) {
    options.keep_output /= fs::path(folder) / suites_[problem].problem.name;
  }
  Result result;
  try {
    result = judge::judge(resources_, suites_[problem], build(problem, selected->sources), options);
  } catch (const InputError&) {
    // The sources are in memory, so the fault is in the teacher's settings.
    throw;
  } catch (const std::exception& error) {
    result = unjudged(problem, Verdict::JE, error.what());
    result.source_hash = selected->sources.hash();
  }
  result.hints = hints_;
  result.submission = selected->file;
  if (std::holds_alternative<Guessed>(match)) result.notes.push_back(selected->reason);
  return result;
}

}  // namespace gauntlet::grading
