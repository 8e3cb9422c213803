// Explains and challenges the programs of a class. The right programs serve as the reference and
// lend lines, so this can begin only once everybody is judged.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "grading/grading_run.hpp"

namespace gauntlet::grading {

// Students who wait for their turn are kept on disk, because a large class does not fit in memory.
class ClassExplanations {
 public:
  explicit ClassExplanations(const GradingRun& run);

  // Takes what was judged for the member at this index of the list, and says whether `add_all` will
  // return to them. `sources` may lack the last problems. Several threads may call it at once.
  bool meet(std::size_t member, const std::vector<Result>& results,
            const std::vector<source::Sources>& sources);
  // Hands each waiting member's finished results to `store`, and adds notices to `course`.
  void add_all(ClassRecord& course, const Progress& progress,
               const std::function<void(std::size_t, std::vector<Result>)>& store);

 private:
  bool wants_explanation(const Result& result) const;
  bool wants_challenge(const Result& result) const;
  std::vector<Result> finish(std::size_t member, Student& student);

  const GradingRun& run_;
  TempDir waiting_room_;
  std::vector<char> is_waiting_;  // Unlike bits, chars may be set by several threads.
};

}  // namespace gauntlet::grading
