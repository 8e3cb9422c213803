// The programs of a class that earned full marks on one problem.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "compile/resources.hpp"
#include "model/result.hpp"
#include "source/sources.hpp"

namespace gauntlet::explain {

// No answer counts unless this many right programs agree on it.
inline constexpr std::size_t kFewestVotes = 3;

struct RightProgram {
  source::Sources sources;
  std::string language;
};

// Which programs it holds, and in which order, depends only on their content. Files that are the
// same count once.
class RightPrograms {
 public:
  // Keeps the program if it passed everything, and nothing casts doubt on that. Several threads may
  // call it at once, but not while another member is in use.
  void offer(const source::Sources& sources, const Result& result);

  // By a short hash of the content.
  const std::map<std::string, RightProgram>& all() const { return programs_; }
  // Those hashes, in rising order.
  std::vector<std::string> ids() const;

 private:
  std::mutex mutex_;
  std::map<std::string, RightProgram> programs_;
  std::size_t bytes_ = 0;
  std::string first_left_out_;  // for lack of room; all later ids are left out too
};

// The build of these sources whose result counted.
compile::Build judged_build(compile::Resources& resources, const Suite& suite,
                            const source::Sources& sources);

// Whether at most a tenth of the programs came or went. Both lists are in rising order.
bool is_nearly_same_class(const std::vector<std::string>& before,
                          const std::vector<std::string>& now);

}  // namespace gauntlet::explain
