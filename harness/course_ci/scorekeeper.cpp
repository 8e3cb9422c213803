#include "course_ci/scorekeeper.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/scoring.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

Instant service_time(const fs::path& file, const std::string& text) {
  if (const std::optional<Instant> time = parse_time(text, "")) return *time;
  throw InputError(file, fmt::format("'{}' is not a time", excerpt(text, 60)),
                   "Use the file that the service writes.");
}

// The spellings by which the assignment names this user, in any letter case.
std::vector<std::string> mentions_of(const Submitter& user, const grading::Assignment& assignment) {
  std::vector<std::string> mentions;
  const auto consider = [&](const auto& entries) {
    for (const auto& entry : entries) {
      const auto fits = [&](const std::string& name) {
        return fold(name) == fold(entry.student.name);
      };
      if (std::any_of(user.names.begin(), user.names.end(), fits)) {
        mentions.push_back(entry.student.name);
      }
    }
  };
  consider(assignment.extensions);
  consider(assignment.overrides);
  consider(assignment.choices);
  return mentions;
}

bool has_equal_override(const grading::Terms& terms, const grading::Override& wanted) {
  return std::any_of(terms.overrides.begin(), terms.overrides.end(),
                     [&](const grading::Override& own) {
                       return own.problem.name == wanted.problem.name && own.score == wanted.score;
                     });
}

template <typename Scored>
void multiply(Scored& scored, double weight) {
  if (scored.score) scored.score = tidy_score(*scored.score * weight);
  scored.max_score = tidy_score(scored.max_score * weight);
}

}  // namespace

Scorekeeper::Scorekeeper(const Service& service, const grading::Assignment& assignment,
                         const std::vector<Suite>& suites) {
  for (std::size_t i = 0; i < suites.size(); ++i) {
    problems_.push_back({.name = suites[i].problem.name,
                         .weight = assignment.problems[i].weight,
                         .max_score = max_score(suites[i].problem)});
  }
  if (service.read_metadata != nullptr) read_terms(service.read_metadata(), assignment);
}

// The latest date counts: the assignment's, an extension in either place, any member's of a group.
void Scorekeeper::read_terms(const SubmissionMetadata& submission,
                             const grading::Assignment& assignment) {
  std::vector<std::string> names;
  std::vector<grading::Terms> members;
  for (const Submitter& user : submission.users) {
    const std::vector<std::string> own = mentions_of(user, assignment);
    names.insert(names.end(), own.begin(), own.end());
    members.push_back(grading::terms_for(assignment, own));
  }
  terms_ = grading::terms_for(assignment, names);
  // A group has one score, so what is set for one member must not become the others'.
  left_out_overrides_ =
      std::erase_if(terms_.overrides, [&](const grading::Override& set) {
        return !std::all_of(members.begin(), members.end(), [&](const grading::Terms& member) {
          return has_equal_override(member, set);
        });
      }) > 0;
  for (const Submitter& user : submission.users) {
    if (user.due_date.empty()) continue;
    // As with a deadline in the assignment, 23:59 lasts to the end of its minute.
    grading::extend(terms_, service_time(submission.file, user.due_date) + 59);
  }
  lateness_ = grading::lateness_of(terms_, service_time(submission.file, submission.created_at));
}

Report Scorekeeper::weighted(Report report) const {
  for (std::size_t i = 0; i < problems_.size(); ++i) {
    multiply(report.results[i], problems_[i].weight);
    for (GroupResult& group : report.results[i].groups) multiply(group, problems_[i].weight);
  }
  return report;
}

AdjustedTotal Scorekeeper::total(const Report& report) const {
  AdjustedTotal total;
  if (lateness_.late) total.remarks.push_back(lateness_.words);
  if (left_out_overrides_) {
    total.remarks.emplace_back(
        "This is the group's score, without any that your teacher set for one member.");
  }
  std::vector<Result> results = report.results;
  for (Result& result : results) {
    grading::apply_policy(terms_, lateness_, result);
    if (!result.grading || result.grading->override_reason.empty()) continue;
    total.remarks.push_back(fmt::format("Your teacher set the score of {}: {}", result.problem,
                                        result.grading->override_reason));
  }
  Student student;
  grading::add_up(terms_, problems_, results, student);
  if (!student.override_reason.empty()) {
    total.remarks.push_back("Your teacher set the total: " + student.override_reason);
  }
  total.score = student.total;
  return total;
}

}  // namespace gauntlet::course_ci
