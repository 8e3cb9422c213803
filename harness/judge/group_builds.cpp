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
  if (!submission_.assembly || submission_.assembly->language == nullptr) {
    return {.message = "this group needs source code in a known language"};
  }
  compile::Assembly assembly = *submission_.assembly;
  if (group.reads_source()) return build_for_reading(resources_, assembly, group);

  assembly.options.for_memcheck = !group.memcheck.empty();
  const Group& base = base_of(problem_, group);
  compile::Build build = base.tests.empty()
                             ? resources_.builder.build(assembly.submitted, assembly.options)
                             : build_unit_tests(resources_, assembly, base);
  return group.memcheck.empty() ? build : under_memcheck(resources_, assembly, std::move(build));
}

}  // namespace gauntlet::judge
