// Moodle VPL. Its download has a folder for each student, named like "Alder Rin 73 ralder", or
// "Red Group 4" for a team. That holds a folder for each attempt, named by its time, and beside it
// one with the ending .ceg for what VPL said about the attempt.
#include <algorithm>
#include <set>

#include "grading/lms/lms.hpp"
#include "source/litter.hpp"
#include "support/patterns/pattern.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Empty if the folder holds anything else, since that may be work and must not be dropped.
std::set<std::string> vpl_attempts_in(const TopEntry& entry) {
  std::set<std::string> names;
  std::error_code unreadable;
  for (const auto& inner : fs::directory_iterator(entry.file.path, unreadable)) {
    names.insert(inner.path().filename());
  }
  for (const RefusedEntry& refused : entry.refused) {
    if (const auto parts = split(refused.name, '/'); parts.size() > 2) names.insert(parts[1]);
  }
  std::erase_if(names, [](const std::string& name) {
    return name.ends_with(".ceg") || source::is_system_litter(name);
  });
  if (!std::ranges::all_of(names, is_stamp)) names.clear();
  return names;
}

std::optional<LmsName> parse_vpl_folder(const TopEntry& entry) {
  auto parts = named_parts(R"(\A(?P<name>.+) Group (?P<number>\d+)\z)", entry.file.name);
  if (parts.empty()) {
    parts =
        named_parts(R"(\A(?P<name>\S+ .+?) (?P<number>\d+)( (?P<user>.+))?\z)", entry.file.name);
  }
  if (parts.empty() || vpl_attempts_in(entry).empty()) return std::nullopt;
  return LmsName{.student = parts["name"], .lms_id = parts["number"], .id = parts["user"]};
}

std::optional<Claims> read_vpl_download(const std::vector<TopEntry>& entries,
                                        const DownloadOptions& options) {
  const std::optional<Claims> students = claims_by_lms_name(entries, parse_vpl_folder);
  if (!students) return std::nullopt;
  Claims claims;
  for (Claim claim : *students) {
    // A roster's ids are often not Moodle's user names, so one that it lacks contradicts nothing.
    std::erase_if(claim.who.ids, [&](const std::string& user) {
      return options.is_student && !options.is_student(user);
    });
    for (const std::string& stamp : vpl_attempts_in(entries[claim.entry])) {
      claim.part = claim.attempt = stamp;
      claim.time = parse_time(stamp, options.time_zone);
      claim.unread_time = claim.time ? "" : stamp;
      claims.push_back(claim);
    }
  }
  return claims;
}

}  // namespace

Lms vpl_lms() {
  return {.name = "vpl",
          .read_download = read_vpl_download,
          .extra_files = {"Report.txt", "Errors.txt"}};
}

}  // namespace gauntlet::grading
