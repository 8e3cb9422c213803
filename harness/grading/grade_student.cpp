#include "grading/grade_student.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grading/attempts.hpp"
#include "grading/graded_sources.hpp"
#include "grading/settling.hpp"
#include "grading/student_notices.hpp"
#include "render/details.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

// Describes the first failure. Students with the same description have likely made the same
// mistake.
std::string failure_signature(const Result& result) {
  const GroupResult* const group = render::first_failure(result);
  const CaseResult* const failed = group != nullptr ? render::first_failure(*group) : nullptr;
  if (failed == nullptr || failed->verdict == Verdict::JE) return "";
  // The messages of other verdicts hold measurements, which differ from run to run.
  const bool quoted = failed->verdict == Verdict::WA || failed->verdict == Verdict::RTE;
  return fmt::format("{} on {}/{}{}", as_sentence(render::verdict_words(failed->verdict)),
                     group->name, failed->name, quoted ? ": " + excerpt(failed->message, 160) : "");
}

// The results of the counted attempts at one problem, in their order.
struct JudgedAttempts {
  std::vector<Result> results;
  std::size_t best = 0;  // the last of those with the best score after the late penalty
};

JudgedAttempts judge_attempts(const GradingRun& run, std::size_t problem,
                              const std::vector<ProblemAttempt>& attempts, const Student& student) {
  // The best attempt is known only if all were judged, so a result without a score ranks highest.
  const auto rank = [](const Result& one) {
    return std::pair(!one.grade.score(), one.grade.score());
  };
  JudgedAttempts judged;
  for (const ProblemAttempt& attempt : attempts) {
    Result& result =
        judged.results.emplace_back(run.judge.judge(problem, attempt.match, student.folder));
    apply_policy({}, attempt.lateness, result);
    if (rank(result) >= rank(judged.results[judged.best])) judged.best = judged.results.size() - 1;
  }
  return judged;
}

// Adds the doubts about all counted attempts to the flags of the one that gives the score.
void add_doubts_about_files(const GradingRun& run, std::size_t problem,
                            const CountedAttempts& attempts, const JudgedAttempts& judged,
                            const Student& student, std::vector<Result>& results) {
  Result& result = results[problem];
  const bool cannot_gain = result.grade.score() >= result.grade.max_score();
  for (std::size_t i = 0; i < attempts.counted.size() && !cannot_gain; ++i) {
    const ProblemAttempt& attempt = attempts.counted[i];
    if (!attempt.opened) continue;
    const JudgedAnswer answer{problem, attempt.opened->matching, attempt.match, judged.results[i]};
    for (std::string& doubt : doubts_about(answer, results, run.judge)) {
      result.flags.push_back({std::move(doubt), doubt_remedy(student, result.problem), true});
    }
    if (i == judged.best) continue;
    std::ranges::copy_if(judged.results[i].flags, std::back_inserter(result.flags),
                         &Flag::unsettles);
  }
  if (!attempts.displaced.empty() && result.grade.raw_score() &&
      !has_points_for_running(result, run.suites[problem].problem)) {
    result.flags.push_back(
        {fmt::format(
             "'{}' scores nothing, and another attempt has '{}', which may be needed or meant",
             excerpt(result.submission, 120), excerpt(attempts.displaced, 120)),
         doubt_remedy(student, result.problem), true});
  }
  // After full marks, an attempt that holds only a document is the report for that program.
  const bool only_gain_counts = run.assignment.attempt == CountedAttempt::best;
  const auto may_change_score = [&](const Doubtful& doubt) {
    return !cannot_gain || (doubt.concerns_code && !only_gain_counts);
  };
  result.grading.unsettled =
      std::holds_alternative<Doubtful>(attempts.counted[judged.best].match) ||
      std::ranges::any_of(attempts.passed_over, may_change_score) ||
      std::ranges::any_of(result.flags, &Flag::unsettles);
}

// The programs that the teacher has to choose between.
source::Sources candidates_of(const Matching& matching) {
  source::Sources candidates;
  const Inventory& files = *matching.inventory;
  for (const std::size_t file : files.programs()) {
    if (!has(matching.unused_programs, files[file].name) || candidates.files.size() == kMostTried) {
      continue;
    }
    candidates.files[files[file].name] = files.graph_of(file)[file].given.content.read(kMebibyte);
  }
  return candidates;
}

// Adds the files that were graded to the result, and returns them. Where none could be
// chosen, the result gets the candidates.
source::Sources attach_sources(const GradingRun& run, std::size_t problem,
                               const ProblemAttempt& attempt, Result& result) {
  const auto show = [&](const source::Sources& sources) {
    result.sources = shown_sources(sources, result.language, run.judge.languages(),
                                   run.suites[problem].problem.encodings);
  };
  if (result.grading.unsettled && attempt.opened && result.verdict == Verdict::MISSING) {
    show(candidates_of(attempt.opened->matching));
  }
  const Selection* const selected = selection_of(attempt.match);
  if (selected == nullptr) return {};
  show(selected->sources);
  return selected->sources;
}

std::vector<Result> grade_problems(const GradingRun& run, const ClassMember& member,
                                   Student& student, std::vector<source::Sources>& sources) {
  const std::vector<CountedAttempts> attempts = choose_attempts(run, member, student);
  std::vector<JudgedAttempts> judged;
  std::vector<Result> results;
  for (std::size_t problem = 0; problem < attempts.size(); ++problem) {
    judged.push_back(judge_attempts(run, problem, attempts[problem].counted, student));
    results.push_back(judged.back().results[judged.back().best]);
  }
  for (std::size_t problem = 0; problem < attempts.size(); ++problem) {
    Result& result = results[problem];
    const ProblemAttempt& counted = attempts[problem].counted[judged[problem].best];
    if (!is_overridden(member.terms, result.problem)) {
      add_doubts_about_files(run, problem, attempts[problem], judged[problem], student, results);
      for (const Flag& flag : result.flags) {
        if (!flag.for_class) {
          add_notice(student, {result.problem, as_sentence(flag.text), flag.remedy});
        }
      }
    }
    result.grading.first_failure = failure_signature(result);
    apply_policy(member.terms, counted.lateness, result);
    sources.push_back(attach_sources(run, problem, counted, result));
  }
  return results;
}

std::vector<Result> with_student(std::vector<Result> results, Student& student) {
  for (Result& result : results) {
    result.student = student.id;
    if (result.verdict != Verdict::JE) continue;
    const std::string cause = join(split_words(result.message), " ");
    add_notice(student, {result.problem, "The judge failed: " + excerpt(cause, 500),
                         "Fix the cause, and run the same command again."});
  }
  return results;
}

}  // namespace

std::vector<Result> grade_student(const GradingRun& run, const ClassMember& member,
                                  Student& student, std::vector<source::Sources>& sources) {
  try {
    return with_student(grade_problems(run, member, student, sources), student);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    return fail_student(run, member, error.what(), student);
  }
}

std::vector<Result> fail_student(const GradingRun& run, const ClassMember& member,
                                 const std::string& cause, Student& student) {
  std::vector<Result> results;
  while (results.size() < run.suites.size()) {
    results.push_back(run.judge.unjudged(results.size(), Verdict::JE, cause));
    apply_policy(member.terms, {}, results.back());
  }
  return with_student(std::move(results), student);
}

}  // namespace gauntlet::grading
