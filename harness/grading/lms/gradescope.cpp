// Gradescope's export of submissions. It has a folder for each submission, and one YAML file that
// says who submitted it and when.
#include <map>
#include <utility>

#include "grading/lms/lms.hpp"
#include "support/text.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::grading {
namespace {

constexpr const char* kGradescopeMetadata = "submission_metadata.yml";

std::string symbol_text(const Setting& map, std::string_view key) {
  const Setting* const value = map.find(key);
  return value != nullptr && value->is_scalar() ? std::string(trim(value->text())) : "";
}

Claim claim_of_submitter(const Setting& submission, const Setting& submitter,
                         const DownloadOptions& options) {
  Claim claim{.who = {.label = symbol_text(submitter, ":name"), .from_lms = true},
              .attempt = submission.key(),
              .time = parse_time(symbol_text(submission, ":created_at"), options.time_zone),
              .file = ""};
  if (!claim.time) claim.unread_time = symbol_text(submission, ":created_at");
  for (const char* key : {":sid", ":email"}) {
    if (auto id = symbol_text(submitter, key); !id.empty()) claim.who.ids.push_back(std::move(id));
  }
  if (!claim.who.ids.empty()) claim.who.lms_id = claim.who.ids.front();
  if (claim.who.label.empty()) claim.who.label = claim.who.lms_id;
  if (claim.who.label.empty()) claim.who.label = submission.key();
  claim.owner =
      claim.who.label + "/" + (claim.who.ids.empty() ? submission.key() : join(claim.who.ids, "/"));
  return claim;
}

std::optional<Claims> read_gradescope_download(const std::vector<TopEntry>& entries,
                                               const DownloadOptions& options) {
  std::map<std::string, std::size_t> index_of;
  for (std::size_t i = 0; i < entries.size(); ++i) index_of[entries[i].file.name] = i;
  const auto listed = index_of.find(kGradescopeMetadata);
  if (listed == index_of.end() || !fs::is_regular_file(entries[listed->second].file.path)) {
    return std::nullopt;
  }
  Claims claims;
  const Setting metadata = Setting::load(entries[listed->second].file.path, 512 * kMebibyte);
  for (const Setting& submission : metadata.entries()) {
    const auto entry = index_of.find(submission.key());
    const Setting* const submitters = submission.find(":submitters");
    if (entry == index_of.end() || submitters == nullptr) continue;
    for (const Setting& submitter : submitters->items()) {
      Claim& claim = claims.emplace_back(claim_of_submitter(submission, submitter, options));
      claim.entry = entry->second;
      if (!entries[claim.entry].is_folder) claim.file = submission.key();
    }
  }
  return claims;
}

}  // namespace

Lms gradescope_lms() {
  return {.name = "gradescope",
          .read_download = read_gradescope_download,
          .extra_files = {kGradescopeMetadata}};
}

}  // namespace gauntlet::grading
