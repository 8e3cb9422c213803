#include "source/rules/usage.hpp"

#include <set>

namespace gauntlet::source {
namespace {

Usage whole_usage_of(const WrittenCode& code) {
  return code.family == Family::python ? usage_of_python(code) : usage_of_braced_code(code);
}

}  // namespace

Usage usage_of(const WrittenCode& code) {
  Usage usage = whole_usage_of(code);
  const Usage starter = whole_usage_of({code.family, code.starter, {}, {}, code.macros});
  std::set<std::string_view> handed_out;
  for (const Function& function : starter.functions) handed_out.insert(function.tokens);

  // A function comes after the one that it is written in.
  for (Function& function : usage.functions) {
    function.is_left_out |= function.parent == kNowhere
                                ? handed_out.contains(function.tokens)
                                : usage.functions[function.parent].is_left_out;
  }
  const auto is_left_out = [&](const auto& found) {
    return found.place.function != kNowhere && usage.functions[found.place.function].is_left_out;
  };
  std::erase_if(usage.uses, is_left_out);
  std::erase_if(usage.calls, is_left_out);
  std::erase_if(usage.calls, [](const Call& call) { return call.place.function == kNowhere; });
  return usage;
}

}  // namespace gauntlet::source
