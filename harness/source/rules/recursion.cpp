#include "source/rules/recursion.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace gauntlet::source {

bool is_called_on_a_link(const NestedCode& code, std::size_t method) {
  constexpr std::array kLinks = {"left",  "right",  "next",   "prev",   "rest",
                                 "child", "parent", "branch", "subtree"};
  std::size_t at = method - 2;
  if (code.is_any(at, {"]", ")"})) at = code.partner(at) - 1;
  const std::string name = lowercase(code[at].text);
  return std::ranges::any_of(kLinks, [&](const char* link) { return contains(name, link); });
}

// Functions that call nothing are struck out, again and again. Each that is left leads to a cycle.
std::vector<Call> find_recursion(const Usage& usage, const std::vector<bool>& starts,
                                 bool only_certain_calls) {
  const std::size_t count = usage.functions.size();
  std::vector<std::vector<const Call*>> calls(count);
  std::vector<std::vector<std::size_t>> callers(count);
  std::vector<std::size_t> calls_left(count);
  for (const Call& call : usage.calls) {
    if (only_certain_calls && !call.is_certain) continue;
    calls[call.place.function].push_back(&call);
    callers[call.callee].push_back(call.place.function);
    ++calls_left[call.place.function];
  }
  std::vector<std::size_t> struck;
  for (std::size_t i = 0; i < count; ++i) {
    if (calls_left[i] == 0) struck.push_back(i);
  }
  for (std::size_t i = 0; i < struck.size(); ++i) {
    for (const std::size_t caller : callers[struck[i]]) {
      if (--calls_left[caller] == 0) struck.push_back(caller);
    }
  }

  std::size_t at = 0;
  while (at < count && (!starts[at] || calls_left[at] == 0)) ++at;
  if (at == count) return {};
  std::vector<Call> path;
  std::vector<std::size_t> step_at(count, kNowhere);
  while (step_at[at] == kNowhere) {
    step_at[at] = path.size();
    path.push_back(**std::ranges::find_if(
        calls[at], [&](const Call* call) { return calls_left[call->callee] > 0; }));
    at = path.back().callee;
  }
  return {path.begin() + static_cast<std::ptrdiff_t>(step_at[at]), path.end()};
}

}  // namespace gauntlet::source
