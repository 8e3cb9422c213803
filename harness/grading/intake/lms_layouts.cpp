#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grading/intake/layouts.hpp"
#include "grading/intake/lms_names.hpp"
#include "support/text.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::string_view kGradescopeMetadata = "submission_metadata.yml";

template <typename Parse>
std::vector<Claim> claims_by_lms_name(const std::vector<TopEntry>& entries, const Parse& parse) {
  std::vector<Claim> claims;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::optional<LmsName> name = parse(entries[i]);
    if (!name) continue;
    Claim claim{.entry = i,
                .owner = name->student + "/" + name->lms_id,
                .who = {.label = name->student, .from_lms = true, .lms_id = name->lms_id},
                .attempt = name->attempt,
                .time = name->time,
                .marked_late = name->marked_late};
    if (entries[i].is_folder || !name->file.empty()) claim.file = name->file;
    claims.push_back(std::move(claim));
  }
  return claims;
}

// "hw_1_0412_sum.c" has the shape of Canvas's names too, but read so, one student has the files.
bool has_one_improbable_owner(const std::vector<Claim>& claims, const DownloadOptions& options) {
  std::set<std::pair<std::string, std::optional<std::string>>> files;
  std::map<std::string, std::size_t> files_of_label;
  std::size_t most = 0;
  for (const Claim& claim : claims) {
    files.emplace(claim.owner, claim.file);
    const std::string file = claim.file.value_or("");
    if (is_source_name(file, options) || is_archive(file)) {
      most = std::max(most, ++files_of_label[claim.who.label]);
    }
  }
  return 2 * files.size() <= claims.size() ||
         (4 * most > 3 * claims.size() && most > 4 * options.problem_names.size() + 4);
}

struct Receipt {
  std::string name;
  std::string user;
  std::map<std::string, std::string> original_names;
};

Receipt read_receipt(const fs::path& file, const DownloadOptions& options) {
  Receipt receipt;
  const auto text = decode(read_file_start(file, kMebibyte), options.encodings);
  std::string original;
  for (const std::string& line : split_lines(text ? text->text : "")) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) continue;
    const std::string key(trim(line.substr(0, colon)));
    const std::string value(trim(line.substr(colon + 1)));
    const std::size_t bracket = value.rfind(" (");
    if (key == "Name" && receipt.user.empty() && bracket != std::string::npos) {
      receipt.name = value.substr(0, bracket);
      receipt.user = value.substr(bracket + 2, value.size() - bracket - 3);
    }
    if (key == "Original filename") original = value.substr(value.find_last_of("/\\") + 1);
    if (key == "Filename" && !original.empty()) receipt.original_names[value] = original;
  }
  return receipt;
}

// Titles and user names may both hold underscores, so the title is what all the names share.
std::size_t blackboard_title_size(const std::vector<Claim>& claims) {
  std::string_view shared = claims.front().who.label;
  for (const Claim& claim : claims) {
    while (!claim.who.label.starts_with(shared)) shared.remove_suffix(1);
  }
  return shared.rfind('_') + 1;
}

void apply_receipts(std::vector<Claim>& claims, const std::vector<TopEntry>& entries,
                    const DownloadOptions& options) {
  std::map<std::string, Receipt> receipts;
  std::size_t title_size = blackboard_title_size(claims);
  for (const Claim& claim : claims) {
    const fs::path& path = entries[claim.entry].file.path;
    if (claim.file || !fs::is_regular_file(path)) continue;
    const Receipt& receipt = receipts[claim.owner + claim.attempt] = read_receipt(path, options);
    if (!receipt.user.empty() && claim.who.label.ends_with("_" + receipt.user)) {
      title_size = std::min(title_size, claim.who.label.size() - receipt.user.size());
    }
  }
  for (Claim& claim : claims) {
    const Receipt& receipt = receipts[claim.owner + claim.attempt];
    claim.who.label.erase(0, title_size);
    claim.who.name = receipt.name;
    const auto original = receipt.original_names.find(entries[claim.entry].file.name);
    if (claim.file && original != receipt.original_names.end()) claim.file = original->second;
  }
}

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

Reading read_gradescope(const fs::path& file, const std::vector<TopEntry>& entries,
                        const DownloadOptions& options) {
  std::map<std::string, std::size_t> index_of;
  for (std::size_t i = 0; i < entries.size(); ++i) index_of[entries[i].file.name] = i;
  Reading reading{.layout = Layout::gradescope};
  const Setting metadata = Setting::load(file, 512 * kMebibyte);
  for (const Setting& submission : metadata.entries()) {
    const auto entry = index_of.find(submission.key());
    const Setting* const submitters = submission.find(":submitters");
    if (entry == index_of.end() || submitters == nullptr) continue;
    for (const Setting& submitter : submitters->items()) {
      Claim& claim =
          reading.claims.emplace_back(claim_of_submitter(submission, submitter, options));
      claim.entry = entry->second;
      if (!entries[claim.entry].is_folder) claim.file = submission.key();
    }
  }
  return reading;
}

}  // namespace

bool is_lms_extra(const TopEntry& entry) {
  return entry.file.name == "index.html" || entry.file.name == kGradescopeMetadata;
}

std::optional<Reading> read_lms_layout(const std::vector<TopEntry>& entries,
                                       const DownloadOptions& options) {
  for (const TopEntry& entry : entries) {
    if (entry.file.name == kGradescopeMetadata && fs::is_regular_file(entry.file.path)) {
      return read_gradescope(entry.file.path, entries, options);
    }
  }
  const auto counted = static_cast<std::size_t>(std::count_if(
      entries.begin(), entries.end(), [](const TopEntry& entry) { return !is_lms_extra(entry); }));
  std::optional<Reading> reading;
  const auto consider = [&](Layout layout, const auto& parse) {
    if (reading) return;
    std::vector<Claim> claims = claims_by_lms_name(entries, parse);
    if (!claims.empty() && 2 * claims.size() >= counted) reading = {layout, std::move(claims)};
  };
  const std::string& zone = options.time_zone;
  consider(Layout::moodle, [](const TopEntry& one) { return parse_moodle_name(one.file.name); });
  consider(Layout::blackboard,
           [&](const TopEntry& one) { return parse_blackboard_name(one.file.name, zone); });
  consider(Layout::brightspace,
           [&](const TopEntry& one) { return parse_brightspace_name(one.file.name, zone); });
  consider(Layout::canvas, [](const TopEntry& one) {
    return one.is_folder ? std::nullopt : parse_canvas_name(one.file.name);
  });
  if (reading && reading->layout == Layout::canvas &&
      has_one_improbable_owner(reading->claims, options)) {
    return std::nullopt;
  }
  if (reading && reading->layout == Layout::blackboard) {
    apply_receipts(reading->claims, entries, options);
  }
  return reading;
}

}  // namespace gauntlet::grading
