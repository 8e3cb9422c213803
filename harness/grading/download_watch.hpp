// Notices when a download changes while it is graded. A score is then nobody's true score.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/class_list.hpp"

namespace gauntlet::grading {

// Remembers the size and the time of every student's files. Several threads may ask it at once.
class DownloadWatch {
 public:
  // The list must outlive this. `outputs` are what the run itself may write among the submissions.
  DownloadWatch(const ClassList& list, const std::vector<fs::path>& downloads,
                const std::vector<fs::path>& outputs);

  // Says what changed among the files of the member at this index of the list.
  std::optional<std::string> change_for(std::size_t member) const;
  // Says what was added to a download or taken from it. That may concern any student.
  std::optional<std::string> change_for_all() const;

 private:
  using Stamps = std::map<fs::path, std::string>;
  Stamps stamps_of(const ClassMember& member) const;
  Stamps stamps_of_listing() const;
  void add_stamps(const fs::path& path, bool with_details, int levels, Stamps& stamps) const;

  const ClassList& list_;
  std::vector<fs::path> ignored_;
  std::set<fs::path> folders_;  // those that hold the submissions
  std::vector<Stamps> members_;
  Stamps listing_;
};

}  // namespace gauntlet::grading
