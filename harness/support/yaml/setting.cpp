#include "support/yaml/setting.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/printable.hpp"

namespace gauntlet::inline support {

const std::string& Setting::text() const {
  if (!is_scalar()) fail_type("a single value", "Write it on one line, in quotes if need be.");
  return text_;
}

double Setting::number() const {
  const auto value = is_scalar() ? parse_number(trim(text_)) : std::nullopt;
  if (!value) fail_type("a number", "Write digits with no unit, such as 2 or 0.5.");
  return *value;
}

double Setting::positive_number() const {
  const double value = number();
  if (value <= 0) fail_type("above 0", "Write a larger number.");
  return value;
}

std::int64_t Setting::integer(std::int64_t least, std::int64_t most) const {
  const auto value = is_scalar() ? parse_integer(trim(text_)) : std::nullopt;
  if (!value) fail_type("a whole number", "Write digits with no unit, such as 3.");
  if (*value < least) fail_type(fmt::format("at least {}", least), "Write a larger number.");
  if (*value > most) fail_type(fmt::format("at most {}", most), "Write a smaller number.");
  return *value;
}

bool Setting::flag() const {
  const std::string word = is_scalar() ? lowercase(trim(text_)) : "";
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  fail_type("true or false", "Write one of the two.");
}

std::size_t Setting::choice(const std::vector<std::string>& names) const {
  const std::string word = lowercase(trim(text()));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lowercase(names[i]) == word) return i;
  }
  fail_type("one of " + join(names, ", "), suggest(word, names));
}

const std::vector<Setting>& Setting::items() const {
  if (!is_list() && !is_null()) fail_type("a list", "Start each item with '- ', or use [a, b].");
  return children_;
}

const std::vector<Setting>& Setting::entries() const {
  if (!is_map() && !is_null()) {
    fail_type("a map", "Write 'key: value' pairs, with a space after each colon.");
  }
  return children_;
}

std::vector<std::string> Setting::texts() const {
  if (is_scalar()) return {text_};
  std::vector<std::string> values;
  for (const Setting& item : items()) values.push_back(item.text());
  return values;
}

const Setting* Setting::find(std::string_view key) const {
  for (const Setting& entry : entries()) {
    if (entry.key_ == key) return entry.is_null() ? nullptr : &entry;
  }
  return nullptr;
}

const Setting& Setting::at(std::string_view key) const {
  const Setting* const found = find(key);
  if (found == nullptr) {
    fail(fmt::format("'{}' is missing", key), fmt::format("Add '{}:' and its value.", key));
  }
  return *found;
}

void Setting::allow_only(const std::vector<std::string>& keys) const {
  Diagnostics unknown;
  for (const Setting& entry : entries()) {
    if (has(keys, entry.key_)) continue;
    unknown.add(entry.diagnostic(fmt::format("unknown key '{}'", excerpt(entry.key_, 60)),
                                 suggest(entry.key_, keys)));
  }
  unknown.throw_if_any();
}

Diagnostic Setting::diagnostic(std::string cause, std::string remedy) const {
  return {file_ ? *file_ : "", line_, column_, std::move(cause), std::move(remedy)};
}

void Setting::fail(std::string cause, std::string remedy) const {
  throw InputError(diagnostic(std::move(cause), std::move(remedy)));
}

void Setting::fail_type(std::string_view wanted, std::string remedy) const {
  std::string found = "'" + excerpt(text_, 60) + "'";
  if (is_null()) found = "empty";
  if (is_list()) found = "a list";
  if (is_map()) found = "a map";
  const std::string subject = key_.empty() ? "this" : "'" + excerpt(key_, 60) + "'";
  fail(fmt::format("{} must be {}, but is {}", subject, wanted, found), std::move(remedy));
}

}  // namespace gauntlet::inline support
