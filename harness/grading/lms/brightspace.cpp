// Brightspace. An entry in its download is named like "412-9031 - Rin Alder - Mar 4, 2026 908 AM",
// with or without " - sum.cpp".

#include "grading/lms/lms.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

std::optional<LmsName> parse_brightspace_name(const std::string& name, const std::string& zone) {
  const std::vector<std::string> parts = split(replace_all(name, " - ", "/"), '/');
  const std::vector<std::string> ids = split(parts.front(), '-');
  if (parts.size() < 3 || ids.size() != 2 || !is_all_digits(ids[0]) || !is_all_digits(ids[1])) {
    return std::nullopt;
  }
  if (parts[1].empty()) return std::nullopt;
  std::size_t date = 2;
  while (date < parts.size() && !parse_time(parts[date], zone)) ++date;
  // A date in another language gives no time, and so no order of attempts.
  const bool dated = date < parts.size();
  if (!dated) date = 2;
  return LmsName{.student = join_parts(parts, 1, date, " - "),
                 .lms_id = ids[0],
                 .file = join_parts(parts, date + 1, parts.size(), " - "),
                 .attempt = dated ? parts[date] : "",
                 .time = parse_time(parts[date], zone)};
}

}  // namespace

Lms brightspace_lms() {
  return {
      .name = "brightspace", .parse_name = parse_brightspace_name, .extra_files = {"index.html"}};
}

}  // namespace gauntlet::grading
