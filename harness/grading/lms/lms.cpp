#include "grading/lms/lms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {

const Lms& find_lms(const std::string& name) {
  static const Lms unknown;
  const auto found = std::ranges::find(lms_table(), name, &Lms::name);
  return found == lms_table().end() ? unknown : *found;
}

std::optional<Claims> claims_by_lms_name(
    const std::vector<TopEntry>& entries,
    const std::function<std::optional<LmsName>(const TopEntry&)>& parse) {
  Claims claims;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::optional<LmsName> name = parse(entries[i]);
    if (!name) continue;
    Claim claim{
        .entry = i,
        .owner = name->student + "/" + name->lms_id,
        .who = {.label = name->student,
                .from_lms = true,
                .name = name->name,
                .lms_id = name->lms_id},
        .attempt = name->attempt,
        .time = name->time,
        .marked_late = name->marked_late,
        .origin = {
            .lms_id = name->lms_id, .serial = name->serial, .feedback_name = name->feedback_name}};
    if (!name->id.empty()) claim.who.ids = {name->id};
    if (!name->time) claim.unread_time = name->attempt;
    if (entries[i].is_folder || !name->file.empty()) claim.file = name->file;
    claims.push_back(std::move(claim));
  }
  const auto counted = std::ssize(entries) - std::ranges::count_if(entries, is_lms_extra);
  if (claims.empty() || 2 * std::ssize(claims) < counted) return std::nullopt;
  return claims;
}

bool is_lms_extra(const TopEntry& entry) {
  return std::ranges::any_of(lms_table(),
                             [&](const Lms& lms) { return has(lms.extra_files, entry.file.name); });
}

bool is_all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool is_stamp(std::string stamp) {
  std::ranges::replace_if(stamp, is_digit, '0');
  return stamp == "0000-00-00-00-00-00";
}

std::string join_parts(const std::vector<std::string>& parts, std::size_t first, std::size_t last,
                       std::string_view separator) {
  const auto at = [&](std::size_t i) { return parts.begin() + static_cast<std::ptrdiff_t>(i); };
  return join({at(first), at(last)}, separator);
}

void refuse_moved_columns(const fs::path& file, const std::string& lms) {
  throw InputError(file, fmt::format("is an export from {} whose columns have been moved", lms),
                   "Download it again, and pass it as it is.");
}

}  // namespace gauntlet::grading
