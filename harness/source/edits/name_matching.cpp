#include "source/edits/name_matching.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "source/edits/operands.hpp"

namespace gauntlet::source {
namespace {

std::string shape_at(const Tree& tree, std::size_t token) {
  if (tree.is_string(token)) return "\"";
  const bool is_own_name = tree.is_name(token) && tree.at(token + 1) != "(";
  return is_own_name ? "v" : std::string(tree.at(token));
}

struct NameUse {
  const Variable* variable = nullptr;
  int parameter = -1;  // its place among them
  double first_seen = 0;
  Habits habits;
};

std::map<std::string_view, NameUse> uses_in(const Tree& tree, Span span) {
  std::map<std::string_view, NameUse> uses;
  int parameters = 0;
  for (std::size_t i = span.first; i < span.end; ++i) {
    const Variable* variable = tree.variable_at(i);
    if (variable == nullptr || variable->kind == Variable::Kind::inner) continue;
    NameUse& use = uses[variable->name];
    if (use.variable == nullptr) {
      use.variable = variable;
      use.first_seen = static_cast<double>(i - span.first) / static_cast<double>(span.size());
      if (variable->kind == Variable::Kind::parameter) use.parameter = parameters++;
    }
    // Where a variable is declared says little of what it is for.
    if (variable->token == i && variable->is_unset) continue;
    const std::string before = shape_at(tree, i - 1) + " @";
    const std::string behind = "@ " + shape_at(tree, i + 1);
    for (const std::string& habit :
         {before, behind, before + behind, shape_at(tree, i - 2) + before,
          behind + shape_at(tree, i + 2)}) {
      ++use.habits[habit];
    }
  }
  return uses;
}

}  // namespace

Habits habits_of(const Tree& tree, Span span) {
  Habits habits;
  for (std::size_t i = span.first; i + 2 < span.end; ++i) {
    ++habits[shape_at(tree, i) + shape_at(tree, i + 1) + shape_at(tree, i + 2)];
  }
  return habits;
}

double resemblance(const Habits& one, const Habits& other) {
  int shared = 0;
  int all = 0;
  for (const auto& [habit, count] : one) {
    const auto found = other.find(habit);
    shared += found == other.end() ? 0 : std::min(count, found->second);
    all += count;
  }
  for (const auto& entry : other) all += entry.second;
  return all == 0 ? 0 : 2.0 * shared / all;
}

bool could_match(const Variable& one, const Variable& other) {
  const bool are_numbers = is_number_type(one.type) && is_number_type(other.type) &&
                           one.kind != Variable::Kind::function &&
                           other.kind != Variable::Kind::function;
  return are_exchangeable(one, other) || (are_numbers && one.rank == other.rank);
}

NameMatches match_names(const Tree& lender, Span theirs, const Tree& student, Span own) {
  const auto own_uses = uses_in(student, own);
  std::vector<std::tuple<double, std::string_view, std::string_view>> pairs;
  NameMatches matches;
  for (const auto& [name, use] : uses_in(lender, theirs)) {
    const Variable* namesake = student.variable_named(name, own.end - 1);
    if (namesake != nullptr && namesake->kind == Variable::Kind::function) matches[name] = name;
    for (const auto& [own_name, own_use] : own_uses) {
      if (!could_match(*use.variable, *own_use.variable)) continue;
      const bool same_parameter = use.parameter >= 0 && use.parameter == own_use.parameter;
      const double fit = resemblance(use.habits, own_use.habits) + (same_parameter ? 1 : 0) +
                         (name == own_name ? 0.2 : 0) -
                         0.3 * std::abs(use.first_seen - own_use.first_seen);
      pairs.emplace_back(-fit, name, own_name);
    }
  }
  std::ranges::sort(pairs);
  std::set<std::string_view> taken;
  for (const auto& [misfit, name, own_name] : pairs) {
    if (!matches.contains(name) && taken.insert(own_name).second) matches[name] = own_name;
  }
  return matches;
}

}  // namespace gauntlet::source
