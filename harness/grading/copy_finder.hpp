// Compares the programs of a graded class, and writes similar.csv and the pages of close pairs.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/result.hpp"
#include "similarity/wrong_outputs.hpp"
#include "support/file.hpp"

namespace gauntlet::grading {

// Throws an InputError if the comparison would replace a file that Gauntlet did not write.
void check_similar_files(const fs::path& folder, const std::set<fs::path>& inputs);

class CopyFinder {
 public:
  // Keeps the wrong outputs, which the report of a class lacks. Several threads may call it at
  // once.
  void remember(const Student& student, const std::vector<Result>& results);

  // Reads sources/ in the folder, if it has them, and sets the course's `likenesses`. A shard is
  // not compared. A failure only adds a notice, because the grades matter more.
  void compare(const fs::path& folder, const std::set<fs::path>& inputs, bool has_sources,
               const Report& report, ClassRecord& course) const;

 private:
  void write_findings(const fs::path& folder, const std::set<fs::path>& inputs,
                      const Report& report, ClassRecord& course,
                      std::vector<Notice>& notices) const;

  std::mutex mutex_;
  // By problem and student.
  std::map<std::pair<std::string, std::string>, std::vector<similarity::WrongOutput>> outputs_;
};

}  // namespace gauntlet::grading
