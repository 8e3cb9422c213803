#include "judge/group_builds.hpp"

#include "compile/assembly/assembly.hpp"
#include "judge/evidence/evidence.hpp"
#include "judge/unit/unit_tests.hpp"

namespace gauntlet::judge {

GroupBuilds::GroupBuilds(compile::Resources& resources, const Problem& problem,
                         const compile::Build& submission)
    : resources_(resources),
      problem_(problem),
      submission_(submission),
      slots_(problem.groups.size()) {}

const compile::Build& GroupBuilds::of(std::size_t group) {
  if (problem_.groups[group].has_data_cases()) return submission_;
  Slot& slot = slots_[group];
  const std::lock_guard lock(slot.mutex);
  if (!slot.build) slot.build = make(problem_.groups[group]);
  return *slot.build;
}

const compile::Build* GroupBuilds::made(std::size_t group) const {
  const std::optional<compile::Build>& build = slots_[group].build;
  return build ? &*build : nullptr;
}

compile::Build GroupBuilds::make(const Group& group) const {
  if (!submission_.assembly) {
    throw LastingMachineError("group '" + group.name + "' needs the program's source code");
  }
  const compile::Assembly& assembly = *submission_.assembly;
  if (group.reads_source()) {
    if (auto failure = failure_to_compile()) return std::move(*failure);
    return group.command.empty() ? build_for_rules(resources_, problem_, assembly)
                                 : build_for_command(resources_, assembly);
  }
  compile::Build usual = usual_build(base_of(problem_, group));
  if (group.memcheck.empty()) return usual;
  return build_for_memcheck(resources_, problem_, group, assembly, std::move(usual));
}

compile::Build GroupBuilds::usual_build(const Group& group) const {
  if (group.tests.empty()) return submission_;
  if (submission_.assembly->language == nullptr) {
    return {.message = "this group needs source code in a known language"};
  }
  return build_unit_tests(resources_, *submission_.assembly, group);
}

// Where only unit tests run a submission, nothing has compiled it yet. Their groups may not even be
// among those that are judged.
std::optional<compile::Build> GroupBuilds::failure_to_compile() const {
  if (needs_program(problem_)) return std::nullopt;
  std::optional<compile::Build> failure;
  for (const Group& group : every_group(problem_)) {
    if (group.tests.empty()) continue;
    compile::Build build = usual_build(group);
    if (build.program) return std::nullopt;
    if (!failure) failure = std::move(build);
  }
  return failure;
}

}  // namespace gauntlet::judge
