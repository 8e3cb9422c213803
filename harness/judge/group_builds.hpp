// Each group runs one build of a submission: the program itself, or one that is made for the group.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <vector>

#include "compile/resources.hpp"

namespace gauntlet::judge {

// A build is made when it is first asked for. Threads may share one of these.
class GroupBuilds {
 public:
  // `submission` must have a program.
  GroupBuilds(compile::Resources& resources, const Problem& problem,
              const compile::Build& submission);

  // Without a program, the group's cases fail with the build's message.
  const compile::Build& of(std::size_t group);
  // Null unless the build has been made.
  const compile::Build* made(std::size_t group) const;
  // Where only unit tests run a submission, it compiles if it does so with any group's tests.
  std::optional<compile::Build> failure_to_compile() const;

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<compile::Build> build;
  };

  compile::Build make(const Group& group) const;
  compile::Build usual_build(const Group& group) const;

  compile::Resources& resources_;
  const Problem& problem_;
  const compile::Build& submission_;
  std::vector<Slot> slots_;
};

}  // namespace gauntlet::judge
