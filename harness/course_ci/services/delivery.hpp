// Gives the results of one repository to the service that asked for them.
#pragma once

#include <optional>
#include <vector>

#include "course_ci/services/service.hpp"
#include "model/result.hpp"
#include "support/output.hpp"

namespace gauntlet::course_ci {

// Writes the outputs of `gauntlet ci`. Make one before anything is printed, because it pauses the
// commands of the service's log. It also removes earlier outputs, since a student could have
// committed false ones.
class Delivery {
 public:
  // The options are the values of --out and --report. Each may be empty, for the usual place.
  Delivery(const Service& service, const fs::path& out_option, const fs::path& report_option);

  const fs::path& folder() const { return folder_; }
  // Call this if the run leaves out cases. The service then gets no grade, and the log says so.
  void give_no_grade();

  // Writes the YAML report that stays if judging never ends. Until this is called, it has no
  // results.
  void deliver_in_advance(std::vector<Result> unjudged) const;
  // Updates the grade files during judging, if the service reads them from a job that it stopped.
  void deliver_so_far(const Report& report, const AdjustedTotal& total) const;
  // Takes the teacher's results, and writes, prints and returns only what students may see.
  // `repository` is what their submissions' paths are relative to.
  Report deliver(const Report& report, const AdjustedTotal& total,
                 const fs::path& repository) const;
  // Removes every file that the service would take for a grade. Call it after the judge has failed.
  void withdraw() const;

 private:
  void write_grade_files(const Outcome& outcome) const;

  const Service& service_;
  std::optional<CommandPause> pause_;
  fs::path folder_;
  std::vector<Output> grade_files_;  // in the order of the service's own list
  Output junit_;
  Output report_;
};

}  // namespace gauntlet::course_ci
