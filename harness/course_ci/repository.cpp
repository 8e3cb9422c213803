#include "course_ci/repository.hpp"

#include <fmt/core.h>

#include <utility>

#include "course_ci/submission_terms.hpp"
#include "grading/assignment_judge.hpp"
#include "model/scoring.hpp"
#include "model/totals.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

// Lists the student's files. It leaves out the problems with their solutions, and the results of an
// earlier run, which the repository may also hold.
grading::Work student_files(const compile::Resources& resources,
                            const grading::Assignment& assignment, const std::vector<Suite>& suites,
                            const Places& places) {
  std::vector<fs::path> excluded = {places.out, resources.store.folder(), assignment.file};
  for (const Suite& suite : suites) {
    for (fs::path& path : private_paths(suite.problem)) excluded.push_back(std::move(path));
  }
  std::erase(excluded, fs::path());
  for (fs::path& path : excluded) path = fs::weakly_canonical(fs::absolute(path));
  return grading::open_attempt({.files = {{"", places.repository}}},
                               resources.store.scratch() / "repository", assignment.encodings,
                               excluded);
}

// A file that was skipped may be the one that the student meant.
void note_ungraded_files(const grading::Work& work, const grading::Matching& matching,
                         Result& result) {
  constexpr std::size_t kMostListed = 10;
  if (result.verdict != Verdict::AC && !matching.unused_programs.empty()) {
    result.notes.push_back("not graded: " + excerpt(join(matching.unused_programs, ", "), 300));
  }
  if (result.verdict != Verdict::MISSING) return;
  for (std::size_t i = 0; i < std::min(work.refused.size(), kMostListed); ++i) {
    result.notes.push_back(
        fmt::format("{} was not read: {}", work.refused[i].name, work.refused[i].reason));
  }
}

// A service shows the points as they count towards the total.
Report with_weights(const grading::Assignment& assignment, Report report) {
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    report.results[i] = weighted(std::move(report.results[i]), assignment.problems[i].weight);
  }
  return report;
}

}  // namespace

std::vector<Result> unjudged_results(const grading::Assignment& assignment) {
  std::vector<Result> results;
  results.reserve(assignment.problems.size());
  for (const grading::AssignedProblem& assigned : assignment.problems) {
    fs::path location = assigned.location;
    if (!location.has_filename()) location = location.parent_path();
    results.push_back({.problem = assigned.name.empty() ? location.stem().string() : assigned.name,
                       .verdict = Verdict::JE});
  }
  return results;
}

std::vector<Result> unjudged_results(const grading::Assignment& assignment,
                                     const std::vector<Problem>& problems) {
  Report report;
  for (const Problem& problem : problems) {
    report.results.push_back({.problem = problem.name});
    score_unjudged(problem, Verdict::JE, report.results.back());
  }
  return with_weights(assignment, std::move(report)).results;
}

Report judge_repository(compile::Resources& resources, const grading::Assignment& assignment,
                        const std::vector<Suite>& suites, const Delivery& delivery,
                        const RepositoryOptions& options) {
  const SubmissionTerms submission = read_submission_terms(options.service, assignment);
  Report report{.environment = options.environment};
  const auto deliver_so_far = [&](bool finished) {
    AdjustedTotal total = adjusted_total(submission, assignment, report.results);
    if (!finished) {
      total.remarks.emplace_back(
          "Grading ran out of time. What is marked as skipped has no points.");
    }
    delivery.deliver_so_far(with_weights(assignment, report), total);
  };

  std::size_t current = 0;
  judge::JudgeOptions judging = options.judging;
  if (options.service.grades_unfinished_jobs) {
    judging.so_far = [&](const Result& partial) {
      report.results[current] = partial;
      deliver_so_far(false);
    };
  }
  grading::AssignmentJudge assignment_judge(resources, assignment, suites, judging,
                                            options.explaining);
  const grading::Work work = student_files(resources, assignment, suites, options.places);
  grading::Matching matching;
  try {
    matching = assignment_judge.match(work, submission.terms.choices);
  } catch (const MachineError& error) {
    for (std::size_t i = 0; i < suites.size(); ++i) {
      report.results.push_back(assignment_judge.unjudged(i, Verdict::JE, error.what()));
    }
    return delivery.deliver(with_weights(assignment, report), {}, options.places.repository);
  }

  for (std::size_t i = 0; i < suites.size(); ++i) {
    report.results.push_back(assignment_judge.unjudged(i, Verdict::SKIPPED, ""));
  }
  for (current = 0; current < suites.size(); ++current) {
    deliver_so_far(false);
    report.results[current] = assignment_judge.judge(current, matching.matches[current]);
    note_ungraded_files(work, matching, report.results[current]);
  }
  deliver_so_far(true);
  for (std::size_t i = 0; options.explain && i < suites.size(); ++i) {
    if (const grading::Selection* const selected = grading::selection_of(matching.matches[i])) {
      assignment_judge.explainer(i).explain(selected->sources, report.results[i]);
    }
  }
  return delivery.deliver(with_weights(assignment, report),
                          adjusted_total(submission, assignment, report.results),
                          options.places.repository);
}

}  // namespace gauntlet::course_ci
