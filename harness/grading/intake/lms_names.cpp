#include "grading/intake/lms_names.hpp"

#include <algorithm>
#include <vector>

#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

using Parts = std::vector<std::string>;

bool is_all_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

std::string join_parts(const Parts& parts, std::size_t first, std::size_t last,
                       std::string_view separator) {
  const auto at = [&](std::size_t i) { return parts.begin() + static_cast<std::ptrdiff_t>(i); };
  return join({at(first), at(last)}, separator);
}

std::optional<LmsName> parse_anonymous_canvas(const Parts& parts) {
  const bool late = parts.front() == "LATE";
  const std::size_t anon = late ? 1 : 0;
  if (parts.size() < anon + 3 || parts[anon] != "anon") return std::nullopt;
  const bool attached = parts.size() > anon + 3 && is_all_digits(parts[anon + 2]);
  return LmsName{.student = "anon_" + parts[anon + 1],
                 .file = join_parts(parts, anon + (attached ? 3 : 2), parts.size(), "_"),
                 .marked_late = late};
}

// Where the user's id stands. Both the name before it and the file's name may hold numbers.
std::optional<std::size_t> find_canvas_id(const Parts& parts) {
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    if (!is_all_digits(parts[i])) continue;
    const std::string& next = parts[i + 1];
    if (i + 2 == parts.size() && (next == "text.html" || next == "link.html")) return i;
    if (i + 2 == parts.size() || !is_all_digits(next)) continue;
    const bool ends_the_name = parts[i].size() <= 2 && i + 3 < parts.size() && next.size() > 2 &&
                               is_all_digits(parts[i + 2]) && parts[i + 2].size() > 2;
    if (!ends_the_name) return i;
  }
  return std::nullopt;
}

}  // namespace

std::optional<LmsName> parse_canvas_name(const std::string& name) {
  const Parts parts = split(name, '_');
  if (auto anonymous = parse_anonymous_canvas(parts)) return anonymous;
  const auto id = find_canvas_id(parts);
  if (!id) return std::nullopt;
  const bool late = *id > 1 && lowercase(parts[*id - 1]) == "late";
  const std::string student = join_parts(parts, 0, *id - (late ? 1 : 0), "_");
  if (student != lowercase(student) || is_all_digits(student)) return std::nullopt;
  return LmsName{.student = student.empty() ? parts[*id] : student,
                 .lms_id = parts[*id],
                 .file = join_parts(parts, std::min(*id + 2, parts.size() - 1), parts.size(), "_"),
                 .marked_late = late};
}

std::optional<LmsName> parse_moodle_name(const std::string& name) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = name.find(kMark);
  if (mark == std::string::npos || mark == 0) return std::nullopt;
  LmsName parsed{.student = name.substr(0, mark)};
  const std::size_t id = parsed.student.rfind('_');
  if (id != std::string::npos && id > 0) {
    // The default team has no id.
    if (is_all_digits(parsed.student.substr(id + 1))) parsed.lms_id = parsed.student.substr(id + 1);
    if (!parsed.lms_id.empty() || id + 1 == mark) parsed.student.resize(id);
  }
  const std::size_t plugin_end = name.find('_', mark + kMark.size());
  if (plugin_end != std::string::npos) parsed.file = name.substr(plugin_end + 1);
  return parsed;
}

std::optional<LmsName> parse_blackboard_name(const std::string& name, const std::string& zone) {
  constexpr std::string_view kMark = "_attempt_";
  constexpr std::size_t kStampSize = 19;
  for (std::size_t mark = name.find(kMark, 1); mark != std::string::npos;
       mark = name.find(kMark, mark + 1)) {
    const std::string stamp = name.substr(mark + kMark.size(), kStampSize);
    const auto time = parse_time(stamp, zone);
    if (!time || stamp.size() != kStampSize) continue;
    const std::string rest = name.substr(mark + kMark.size() + kStampSize);
    if (rest != ".txt" && (!rest.starts_with('_') || rest.size() == 1)) continue;
    return LmsName{.student = name.substr(0, mark),
                   .file = rest == ".txt" ? "" : rest.substr(1),
                   .attempt = stamp,
                   .time = time};
  }
  return std::nullopt;
}

std::optional<LmsName> parse_brightspace_name(const std::string& name, const std::string& zone) {
  const Parts parts = split(replace_all(name, " - ", "/"), '/');
  const Parts ids = split(parts.front(), '-');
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

}  // namespace gauntlet::grading
