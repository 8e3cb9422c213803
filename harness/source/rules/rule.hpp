// One item of a group's `forbid` or `require`. docs/reference/leaks-and-rules.md has their forms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/rules/usage.hpp"

namespace gauntlet::source {

// Something that code may use.
struct Subject {
  enum class Kind : std::uint8_t {
    name,    // or a keyword, a module or a package
    method,  // .sort
    header,
    own,  // a function or class of the student's
    recursion,
  };

  Kind kind = Kind::name;
  NameParts parts;
  std::string text;  // as the teacher wrote it
};

struct Rule {
  std::vector<Subject> subjects;  // any one of them counts
  NameParts function;             // if set, only this function is looked at
};

// Nothing if the text is no rule.
std::optional<Rule> parse_rule(std::string_view text);

// Both give a sentence for the student, which is empty if the code keeps the rule.
std::string check_forbidden(const Rule& rule, const Usage& usage);
std::string check_required(const Rule& rule, const Usage& usage);

}  // namespace gauntlet::source
