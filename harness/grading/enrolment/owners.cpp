#include "grading/enrolment/owners.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

class OwnerFinder {
 public:
  OwnerFinder(const Download& download, const Roster& roster)
      : submissions_(download.submissions), roster_(roster), index_(roster, download) {}

  std::vector<Identification> run(const std::map<std::string, std::string>& identities,
                                  Accounts& accounts) {
    std::map<std::size_t, Identification> told;
    for (const Submission& submission : submissions_) {
      auto identity = identities.find(full_label(submission));
      if (identity == identities.end()) identity = identities.find(submission.label);
      if (identity != identities.end()) told[found_.size()] = as_told(identity->second);
      found_.push_back(identity == identities.end() ? index_.identify(submission)
                                                    : told[found_.size()]);
    }
    prefer_exact_ids();
    doubt_rivals(told);
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (!told.contains(i)) doubt_second_account(submissions_[i], found_[i], accounts);
    }
    for (auto& [i, who] : told) found_[i] = std::move(who);
    return std::move(found_);
  }

 private:
  Identification as_told(const std::string& name) const {
    const People people = index_.named(name);
    if (people.size() == 1) return {people, Fit::sure};
    if (people.empty() && !index_.group(name).empty()) return {index_.group(name), Fit::team};
    throw InputError(roster_.file,
                     fmt::format("has {} called '{}', whom 'identities' names",
                                 plural(people.size(), "student"), excerpt(name, 60)),
                     "Use the id that the student has in this roster, or the name of a group.");
  }

  // "lina" is the user lina's after all, if Li Na has a submission under her own user name.
  void prefer_exact_ids() {
    People with_their_own;
    for (const Submission& submission : submissions_) {
      if (const auto holder = index_.holder_of(submission.label)) with_their_own.insert(*holder);
    }
    for (std::size_t i = 0; i < found_.size(); ++i) {
      const auto holder = index_.holder_of(submissions_[i].label);
      if (holder && found_[i].fit == Fit::ambiguous && submissions_[i].ids.size() <= 1 &&
          std::ranges::includes(with_their_own, found_[i].people)) {
        found_[i] = {{*holder}, Fit::sure};
      }
    }
  }

  // If Ann has her own submission, then "ann-lee" is probably somebody else's. Two accounts of the
  // LMS are two people or teams, even if the roster has only one of that name. So are two
  // folders in different sections.
  void doubt_rivals(const std::map<std::size_t, Identification>& told) {
    std::set<People> with_their_own;
    std::map<People, std::set<std::string>> accounts_of;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      const Submission& submission = submissions_[i];
      if (found_[i].fit != Fit::sure && found_[i].fit != Fit::team) continue;
      with_their_own.insert(found_[i].people);
      if (told.contains(i)) continue;
      const std::string& account = submission.lms_id.empty() ? submission.label : submission.lms_id;
      accounts_of[found_[i].people].insert(submission.from_lms ? account : submission.section);
    }
    for (Identification& who : found_) {
      const bool has_rival = who.fit == Fit::partial && with_their_own.contains(who.people);
      if (has_rival || accounts_of[who.people].size() > 1) who.fit = Fit::doubtful;
    }
  }

  // The same goes for two accounts that are in two downloads.
  static void doubt_second_account(const Submission& submission, Identification& who,
                                   Accounts& accounts) {
    if (who.fit != Fit::sure || submission.lms_id.empty()) return;
    const std::pair key(who.people, submission.attempts.front().origin.lms);
    if (accounts.emplace(key, submission.lms_id).first->second != submission.lms_id) {
      who.fit = Fit::doubtful;
    }
  }

  const std::vector<Submission>& submissions_;
  const Roster& roster_;
  RosterIndex index_;
  std::vector<Identification> found_;
};

}  // namespace

std::string full_label(const Submission& submission) {
  if (!submission.lms_id.empty()) return submission.label + "_" + submission.lms_id;
  return submission.section.empty() ? submission.label
                                    : submission.section + "/" + submission.label;
}

std::vector<Identification> find_owners(const Download& download, const Roster& roster,
                                        const std::map<std::string, std::string>& identities,
                                        Accounts& accounts) {
  return OwnerFinder(download, roster).run(identities, accounts);
}

}  // namespace gauntlet::grading
