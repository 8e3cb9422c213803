#include "course_ci/submission_terms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/totals.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

Instant service_time(const fs::path& file, const std::string& text) {
  if (const std::optional<Instant> time = parse_time(text, "")) return *time;
  throw InputError(file, fmt::format("'{}' is not a time", excerpt(text, 60)),
                   "Use the file that the service writes.");
}

// Returns the names by which the assignment mentions this user. Letter case does not matter.
std::vector<std::string> mentions_of(const Submitter& user, const grading::Assignment& assignment) {
  std::vector<std::string> mentions;
  const auto consider = [&](const auto& entries) {
    for (const auto& entry : entries) {
      const auto fits = [&](const std::string& name) {
        return fold(name) == fold(entry.student.name);
      };
      if (std::ranges::any_of(user.names, fits)) {
        mentions.push_back(entry.student.name);
      }
    }
  };
  consider(assignment.extensions);
  consider(assignment.overrides);
  consider(assignment.choices);
  consider(assignment.adjustments);
  return mentions;
}

// The whole group reads the result, but a reason may be meant for one member only.
constexpr const char* kPrivateReasons = "the reason is not the same for every member of the group.";

// A group has one score, so an override counts only if every member has it. Returns whether all do.
bool keep_shared_overrides(grading::Terms& group, const std::vector<grading::Terms>& members) {
  const auto all_have = [&](const grading::Override& set, bool with_its_reason) {
    return std::ranges::all_of(members, [&](const grading::Terms& member) {
      return std::ranges::any_of(member.overrides, [&](const grading::Override& own) {
        return own.problem.name == set.problem.name && own.score == set.score &&
               (!with_its_reason || own.reason == set.reason);
      });
    });
  };
  for (grading::Override& set : group.overrides) {
    if (!all_have(set, true)) set.reason = kPrivateReasons;
  }
  return std::erase_if(group.overrides, [&](const auto& set) { return !all_have(set, false); }) ==
         0;
}

// The same holds for adjustments, which then count once.
bool keep_shared_adjustments(grading::Terms& group, const std::vector<grading::Terms>& members) {
  if (group.adjustments.empty()) return true;
  group.adjustments = members.front().adjustments;
  const double points = sum_of_adjustments({.adjustments = group.adjustments});
  const auto are_alike = [](const Adjustment& one, const Adjustment& other) {
    return one.points == other.points && one.reason == other.reason;
  };
  for (const grading::Terms& member : members) {
    if (sum_of_adjustments({.adjustments = member.adjustments}) != points) {
      group.adjustments.clear();
      return false;
    }
    if (!std::ranges::is_permutation(member.adjustments, members.front().adjustments, are_alike)) {
      group.adjustments = {{points, kPrivateReasons}};
    }
  }
  return true;
}

}  // namespace

// The latest date counts. It can be the assignment's deadline, or an extension that the assignment
// or the service gives to any member of the group.
SubmissionTerms read_submission_terms(const Service& service,
                                      const grading::Assignment& assignment) {
  if (service.read_metadata == nullptr) return {};
  const SubmissionMetadata submission = service.read_metadata();
  std::vector<std::string> names;
  std::vector<grading::Terms> members;
  for (const Submitter& user : submission.users) {
    const std::vector<std::string> own = mentions_of(user, assignment);
    names.insert(names.end(), own.begin(), own.end());
    members.push_back(grading::terms_for(assignment, own));
  }
  grading::Terms terms = grading::terms_for(assignment, names);
  const bool shares_overrides = keep_shared_overrides(terms, members);
  const bool left_out = !keep_shared_adjustments(terms, members) || !shares_overrides;
  for (const Submitter& user : submission.users) {
    if (user.due_date.empty()) continue;
    // As with a deadline in the assignment, 23:59 lasts to the end of its minute.
    grading::extend(terms, service_time(submission.file, user.due_date) + 59);
  }
  const grading::Lateness lateness =
      grading::lateness_of(terms, service_time(submission.file, submission.created_at));
  return {terms, lateness, left_out};
}

AdjustedTotal adjusted_total(const SubmissionTerms& submission,
                             const grading::Assignment& assignment, std::vector<Result> results) {
  const auto& [terms, lateness, left_out_overrides] = submission;
  AdjustedTotal total;
  if (lateness.late) total.remarks.push_back(lateness.words);
  if (left_out_overrides) {
    total.remarks.emplace_back(
        "This is the group's score, without any that your teacher set for one member.");
  }
  for (Result& result : results) {
    grading::apply_policy(terms, lateness, result);
    if (result.grading.override_reason.empty()) continue;
    total.remarks.push_back(fmt::format("Your teacher set the score of {}: {}", result.problem,
                                        result.grading.override_reason));
  }
  std::vector<ClassProblem> problems;
  for (const auto& assigned : assignment.problems) problems.push_back({.weight = assigned.weight});
  Student student{.adjustments = terms.adjustments};
  grading::add_up(terms, problems, results, student);
  if (student.override_reason.empty()) {
    for (const auto& [points, reason] : student.adjustments) {
      total.remarks.push_back(
          fmt::format("Your teacher changed the total by {}: {}", format_number(points), reason));
    }
  }
  if (!student.override_reason.empty()) {
    total.remarks.push_back("Your teacher set the total: " + student.override_reason);
  }
  total.score = student.total;
  return total;
}

}  // namespace gauntlet::course_ci
