// Brightspace. An entry in its download is named like "412-9031 - Rin Alder - Mar 4, 2026 908 AM",
// with or without " - sum.cpp". A school may have a user name or a student number put before the
// name, and the space before the date's dash may be missing.
#include <algorithm>

#include "grading/intake/words.hpp"
#include "grading/lms/lms.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Where the date stands among the parts of a name.
struct DatePlace {
  std::size_t part = 0;
  std::size_t start = 0;  // above 0 in "Rin Alder- Mar 4, 2026 908 AM"
};

// Finds the first date after the student's name that `is_date` accepts.
std::optional<DatePlace> find_date(const std::vector<std::string>& parts, const auto& is_date) {
  for (std::size_t part = 1; part < parts.size(); ++part) {
    const std::string& text = parts[part];
    for (std::size_t start = text.size(); start > 1; --start) {
      if (text[start - 1] == '-' && is_date(text.substr(start))) return DatePlace{part, start};
    }
    if (part > 1 && is_date(text)) return DatePlace{part, 0};
  }
  return std::nullopt;
}

// A date in any language has a day, a year and a time of day.
bool has_three_numbers(const std::string& text) {
  return std::ranges::count_if(words_of(text), is_all_digits, &Word::letters) >= 3;
}

// Tells the id from the name in "0031 - Rin Alder", "alder12 Rin Alder" and "ralder Rin Alder".
void separate_id(LmsName& parsed) {
  const std::size_t space = parsed.student.find(' ');
  if (space == std::string::npos) return;
  const std::string first = parsed.student.substr(0, space);
  std::string rest = parsed.student.substr(space + 1);
  if (rest.starts_with("- ")) rest.erase(0, 2);
  const bool is_user_name = first == lowercase(first) && first.front() >= 'a' &&
                            first.front() <= 'z' && contains(rest, " ") && rest != lowercase(rest);
  if (!is_user_name && std::ranges::none_of(first, is_digit)) return;
  parsed.id = first;
  parsed.name = rest;
}

std::optional<LmsName> parse_brightspace_name(const std::string& name, const std::string& zone) {
  const std::vector<std::string> parts = split(replace_all(name, " - ", "/"), '/');
  const std::vector<std::string> ids = split(parts.front(), '-');
  if (ids.size() != 2 || !is_all_digits(ids[0]) || !is_all_digits(ids[1])) return std::nullopt;
  auto date =
      find_date(parts, [&](const std::string& text) { return parse_time(text, zone).has_value(); });
  if (!date) date = find_date(parts, has_three_numbers);
  if (!date && parts.size() < 3) return std::nullopt;
  const auto [part, start] = date.value_or(DatePlace{2, 0});

  std::string student = join_parts(parts, 1, part, " - ");
  if (start > 0) student += (part > 1 ? " - " : "") + parts[part].substr(0, start - 1);
  const std::string when(trim(parts[part].substr(start)));
  LmsName parsed{.student = std::string(trim(student)),
                 .lms_id = ids[0],
                 .file = join_parts(parts, part + 1, parts.size(), " - "),
                 .attempt = when,
                 .time = parse_time(when, zone)};
  if (parsed.student.empty()) return std::nullopt;
  separate_id(parsed);
  return parsed;
}

}  // namespace

Lms brightspace_lms() {
  return {
      .name = "brightspace", .parse_name = parse_brightspace_name, .extra_files = {"index.html"}};
}

}  // namespace gauntlet::grading
