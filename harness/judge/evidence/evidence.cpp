#include "judge/evidence/evidence.hpp"

namespace gauntlet::judge {

compile::Build under_memcheck(compile::Resources& /*resources*/,
                              const compile::Assembly& /*assembly*/, compile::Build /*build*/) {
  throw MachineError("this version cannot judge 'memcheck'");
}
Attempt attempt_under_memcheck(const CaseJob& /*job*/, double /*overtime*/) {
  throw MachineError("this version cannot judge 'memcheck'");
}
compile::Build build_for_reading(compile::Resources& /*resources*/,
                                 const compile::Assembly& /*assembly*/, const Group& /*group*/) {
  throw MachineError("this version cannot judge source");
}
Attempt attempt_rule(const CaseJob& /*job*/) {
  throw MachineError("this version cannot judge source");
}
Attempt attempt_command(const CaseJob& /*job*/) {
  throw MachineError("this version cannot judge source");
}

}  // namespace gauntlet::judge
