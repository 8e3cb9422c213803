// Hands the results of one repository to the service that asked for them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course_ci/services/github.hpp"
#include "course_ci/services/gradescope.hpp"
#include "course_ci/services/service.hpp"
#include "model/result.hpp"

namespace gauntlet::course_ci {

// Make one before anything is printed. It removes the outputs that the repository already holds,
// since a student could have put anything there, and on GitHub it stops workflow commands.
class Delivery {
 public:
  // The YAML report goes to `report_file`, and JUnit or Gradescope's results into `folder`.
  Delivery(Service service, fs::path folder, fs::path report_file);

  // Writes the YAML report that stays if judging never ends. Until this is called, it has no
  // results.
  void deliver_in_advance(std::vector<Result> unjudged) const;
  // Only Gradescope takes results while grading goes on, in case it is cut short.
  void deliver_so_far(const Report& report, const AdjustedTotal& total) const;
  // Takes the teacher's results, and writes, prints and returns only what students may see.
  // `repository` is what their submissions' paths are relative to.
  Report deliver(const Report& report, const AdjustedTotal& total,
                 const fs::path& repository) const;
  // After a failure of the judge: leaves no file that the service would take for a grade.
  void withdraw() const;

 private:
  void deliver_to_github(const Report& shown, const fs::path& repository) const;

  Service service_;
  fs::path folder_;
  fs::path report_file_;
  std::optional<CommandPause> pause_;
  std::map<std::string, std::string> identity_;
};

}  // namespace gauntlet::course_ci
