#include "source/rules/rule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "source/rules/nested_code.hpp"
#include "source/rules/recursion.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

// The headers of C that C++ also has as <cNAME>.
constexpr std::string_view kCHeaders =
    " assert ctype errno fenv float inttypes limits locale math setjmp signal stdarg stdbool stddef"
    " stdint stdio stdlib string time uchar wchar wctype ";
// Without brackets, these names mean the class or function, and not its header.
constexpr std::string_view kHeadersWithTheirOwnName =
    " any array bitset complex deque format forward_list list map optional queue random regex set"
    " span stack string string_view thread tuple unordered_map unordered_set variant vector ";

bool is_identifier(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text, Syntax::java);
  return tokens.size() == 1 && tokens[0].kind == Token::Kind::word && tokens[0].text == text;
}

std::optional<NameParts> parts_of(std::string_view text) {
  if (text.ends_with("()")) text.remove_suffix(2);
  NameParts parts = split(replace_all(text, "::", "."), '.');
  if (parts.size() > 1 && parts.back() == "*") parts.pop_back();
  if (parts.empty() || !std::ranges::all_of(parts, is_identifier)) return std::nullopt;
  return parts;
}

std::optional<Subject> parse_subject(const std::vector<std::string>& words) {
  const bool is_own = words.size() == 2 && words[0] == "own";
  if (words.size() != 1 && !is_own) return std::nullopt;
  std::string_view text = words.back();
  Subject subject{.text = words.back()};
  const bool has_brackets = text.size() > 2 && text.starts_with('<') && text.ends_with('>');
  if (has_brackets || is_c_header(text)) {
    subject.kind = is_own ? Subject::Kind::own : Subject::Kind::header;
    subject.parts = {std::string(has_brackets ? text.substr(1, text.size() - 2) : text)};
    return subject;
  }
  if (text.starts_with('.')) {
    subject.kind = Subject::Kind::method;
    text.remove_prefix(1);
  }
  if (lowercase(text) == "recursion") subject.kind = Subject::Kind::recursion;
  if (is_own) subject.kind = Subject::Kind::own;
  const std::optional<NameParts> parts = parts_of(text == "loop" ? "loops" : text);
  if (!parts) return std::nullopt;
  subject.parts = *parts;
  return subject;
}

std::string plain_header(const std::string& name) {
  const bool is_of_c = name.starts_with('c') && is_listed(name.substr(1), kCHeaders);
  return is_of_c ? name.substr(1) + ".h" : name;
}

bool names_header(const Subject& subject, const std::string& header) {
  const std::string& wanted = subject.parts.front();
  if (subject.kind != Subject::Kind::header) {
    return subject.kind == Subject::Kind::name && subject.parts.size() == 1 && wanted == header &&
           !is_listed(header, kHeadersWithTheirOwnName);
  }
  // This one brings in the whole standard library.
  const bool is_standard =
      !contains(wanted, ".") || is_listed(fs::path(wanted).stem().native(), kCHeaders);
  return plain_header(wanted) == plain_header(header) || (header == "bits/stdc++.h" && is_standard);
}

// An import is enough to break a ban. To meet a requirement, a name must be used as well.
bool is_use_of(const Subject& subject, const Use& use, bool is_required) {
  if (use.kind == Use::Kind::header) return names_header(subject, use.parts.front());
  if (subject.kind == Subject::Kind::header || subject.kind == Subject::Kind::recursion) {
    return false;
  }
  if ((use.kind == Use::Kind::own) != (subject.kind == Subject::Kind::own)) return false;
  if (use.kind == Use::Kind::import && is_required && use.parts.back() != "*") return false;
  if (subject.kind == Subject::Kind::method) {
    return use.is_after_dot && use.parts.back() == subject.parts.back();
  }
  if (subject.kind == Subject::Kind::own) return has(use.parts, subject.parts.back());
  const auto found =
      std::find_end(use.parts.begin(), use.parts.end(), subject.parts.begin(), subject.parts.end());
  const auto start = static_cast<std::size_t>(found - use.parts.begin());
  return found != use.parts.end() && start + subject.parts.size() > use.guessed;
}

// The functions that the rule names, and those that are written in them.
std::vector<bool> functions_under(const Rule& rule, const Usage& usage) {
  std::vector<bool> under;
  const NameParts& name = rule.function;
  for (const Function& function : usage.functions) {
    under.push_back(name.empty() || (function.parent != kNowhere && under[function.parent]) ||
                    (function.name == name.back() &&
                     (name.size() == 1 || function.owner == name[name.size() - 2])));
  }
  return under;
}

std::string text_of(const Place& place) { return fmt::format("{}:{}", place.file, place.line); }

std::string text_of(const Subject& subject) {
  if (subject.kind == Subject::Kind::recursion) return "recursion";
  if (subject.parts == NameParts{"loops"}) return "a loop";
  return (subject.kind == Subject::Kind::own ? "your own '" : "'") + subject.text + "'";
}

// Where the code uses the subject, in words; empty if it does not.
std::string find_subject(const Subject& subject, const Rule& rule, const Usage& usage,
                         bool is_required) {
  constexpr std::size_t kMostPlaces = 5;
  const std::vector<bool> under = functions_under(rule, usage);
  if (subject.kind == Subject::Kind::recursion) {
    // What cannot be told without types is decided for the student.
    const std::vector<Call> cycle = find_recursion(usage, under, !is_required);
    if (cycle.empty()) return "";
    std::vector<std::string> callees;
    for (const Call& call : cycle) callees.push_back(usage.functions[call.callee].name);
    return fmt::format("{} ({} calls {})", text_of(cycle.front().place), callees.back(),
                       cycle.size() == 1 ? "itself" : join(callees, ", which calls "));
  }
  std::vector<std::string> places;
  for (const Use& use : usage.uses) {
    const bool is_under =
        use.place.function == kNowhere ? rule.function.empty() : under[use.place.function];
    if (!is_under || !is_use_of(subject, use, is_required)) continue;
    const bool is_whole_library = use.parts.front() == "bits/stdc++.h";
    const std::string place = text_of(use.place) + (is_whole_library ? " (bits/stdc++.h)" : "");
    if (has(places, place)) continue;
    if (places.size() == kMostPlaces) return join(places, ", ") + " and more";
    places.push_back(place);
  }
  return join(places, ", ");
}

std::string why_function_is_missing(const Rule& rule, const Usage& usage) {
  if (rule.function.empty() || has(functions_under(rule, usage), true)) return "";
  return fmt::format("your code does not define the function '{}'", join(rule.function, "."));
}

}  // namespace

std::optional<Rule> parse_rule(std::string_view text) {
  std::vector<std::string> words = split(replace_all(trim(text), "\t", " "), ' ');
  std::erase(words, "");
  Rule rule;
  if (words.size() > 2 && words[words.size() - 2] == "in") {
    const std::optional<NameParts> function = parts_of(words.back());
    if (!function) return std::nullopt;
    rule.function = *function;
    words.resize(words.size() - 2);
  }
  std::vector<std::vector<std::string>> choices(1);
  for (const std::string& word : words) {
    if (word == "or" && !choices.back().empty()) {
      choices.emplace_back();
    } else {
      choices.back().push_back(word);
    }
  }
  for (const std::vector<std::string>& choice : choices) {
    const std::optional<Subject> subject = parse_subject(choice);
    // A header is included for a whole file.
    if (!subject || (subject->kind == Subject::Kind::header && !rule.function.empty())) return {};
    rule.subjects.push_back(*subject);
  }
  return rule;
}

std::string check_forbidden(const Rule& rule, const Usage& usage) {
  for (const Subject& subject : rule.subjects) {
    const std::string places = find_subject(subject, rule, usage, false);
    if (places.empty()) continue;
    return fmt::format("{} is not allowed{}, and is used at {}", text_of(subject),
                       rule.function.empty() ? "" : " in " + join(rule.function, "."), places);
  }
  return why_function_is_missing(rule, usage);
}

std::string check_required(const Rule& rule, const Usage& usage) {
  if (std::string missing = why_function_is_missing(rule, usage); !missing.empty()) return missing;
  std::vector<std::string> wanted;
  std::string remark;
  for (Subject subject : rule.subjects) {
    if (!find_subject(subject, rule, usage, true).empty()) return "";
    wanted.push_back(text_of(subject));
    if (subject.kind == Subject::Kind::recursion) continue;
    subject.kind = Subject::Kind::own;
    if (const std::string own = find_subject(subject, rule, usage, true); !own.empty()) {
      remark = fmt::format("; {} at {} does not count", text_of(subject), own);
    }
  }
  return fmt::format("{} must use {}, and does not{}",
                     rule.function.empty() ? "your code" : join(rule.function, "."),
                     join(wanted, " or "), remark);
}

}  // namespace gauntlet::source
