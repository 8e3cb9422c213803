// Hands the results of one repository to the service that asked for them.
#pragma once

#include <optional>
#include <vector>

#include "course_ci/services/service.hpp"
#include "model/result.hpp"

namespace gauntlet::course_ci {

// Make one before anything is printed. It removes the outputs that the repository already holds,
// since a student could have put anything there, and it pauses the commands of the service's log.
class Delivery {
 public:
  // The YAML report goes to `report_file`, and the other results into `folder`.
  Delivery(const Service& service, fs::path folder, fs::path report_file);

  // Writes the YAML report that stays if judging never ends. Until this is called, it has no
  // results.
  void deliver_in_advance(std::vector<Result> unjudged) const;
  // Updates the grade files during judging, if the service reads them from a job that it stopped.
  void deliver_so_far(const Report& report, const AdjustedTotal& total) const;
  // Takes the teacher's results, and writes, prints and returns only what students may see.
  // `repository` is what their submissions' paths are relative to.
  Report deliver(const Report& report, const AdjustedTotal& total,
                 const fs::path& repository) const;
  // After a failure of the judge: leaves no file that the service would take for a grade.
  void withdraw() const;

 private:
  void write_grade_files(const Outcome& outcome) const;
  fs::path path_of(const GradeFile& file) const;

  const Service& service_;
  fs::path folder_;
  fs::path report_file_;
  std::optional<CommandPause> pause_;
};

}  // namespace gauntlet::course_ci
