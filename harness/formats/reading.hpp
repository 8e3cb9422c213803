// What the readers of all formats share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "model/problem.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::formats {

inline constexpr double kMostPoints = 1e12;
// Standard error is kept whole only up to this size.
inline constexpr std::size_t kLongestErrorText = 32 << 10;
inline constexpr std::uint64_t kLargestArchive = std::uint64_t{8} << 30;
inline constexpr std::size_t kMostArchiveEntries = 500000;

// The text of a file that people write, as UTF-8 without a byte order mark.
std::string read_settings_text(const fs::path& file, std::size_t limit);
// Another tool's YAML. Of a duplicate key the last value counts, as it does there, with a warning.
Setting load_foreign_yaml(const fs::path& file, std::vector<Diagnostic>& warnings);

// Whether it can name a file, and so a problem, group or case.
bool is_safe_name(std::string_view name);
inline constexpr const char* kSafeNameRemedy =
    "Use at most 200 bytes, with no slash or control character, and no dot or space at the start.";
std::string read_name(const Setting& setting);

// A list of words, or one text that is split into words.
std::vector<std::string> read_arguments(const Setting& setting);
// A number above 0.
double read_limit(const Setting& setting, double most);
// A number of 0 or more.
double read_amount(const Setting& setting);

// The path below `folder` that the setting names, which must exist.
fs::path read_path(const Setting& setting, const fs::path& folder, bool may_be_folder = true);

// The same in a format whose files must stay inside its folder, links followed.
fs::path read_inner_file(const Setting& setting, const fs::path& folder);

// Whether it is a regular file of the folder, links followed.
bool is_inner_file(const fs::path& file, const fs::path& folder);
bool is_there(const fs::path& path);
// The entries of a folder in byte order, but for those that start with a dot. None if it is
// missing.
std::vector<fs::path> entries_of(const fs::path& folder);

// "problem.yaml" for Problem.yml, problem.yaml.txt and the like; empty for other kinds of file.
std::string yaml_name_meant(const fs::path& file);

// Refuses a file such as problem.yml. Skipping it would silently drop a problem's limits and
// scores.
void refuse_misnamed_settings(const fs::path& folder);

// Other judges list languages such as Perl by name. Gauntlet runs those as scripts with a #! line,
// so this allows scripts if one of them is listed.
void allow_scripts_if_listed(Problem& problem);

// A new, empty folder that lives as long as `scratch` does.
fs::path new_folder_in(const fs::path& scratch);

// The file ending for C, C++, Java or Python, by another judge's name for it. It is empty for other
// languages, whose toolchains few machines have.
std::string program_ending(const std::string& language);
// Writes a program that a problem's settings hold, under the file ending that its language needs.
fs::path write_embedded_program(const fs::path& stem, const std::string& language,
                                std::string_view source);

// Whether the file is a source in one of those four languages.
bool is_in_common_language(const fs::path& file);

// Copies these files of `folder` to `target`, which it makes and returns.
fs::path staged_copy(const fs::path& folder, const std::vector<fs::path>& files, fs::path target);

// Has submissions print at once, as they would on a terminal. `redirection` ends their shell line.
void make_unbuffered(Problem& problem, const fs::path& scratch, const std::string& redirection);

// Writes a file of a program, and lets it be run if it is a script.
void write_program_file(const fs::path& file, std::string_view bytes);

// Refuses a feature by name, since ignoring it would change grades.
[[noreturn]] void refuse_feature(const Setting& setting, const std::string& feature);
InputError unsupported(const fs::path& file, const std::string& feature);

// For formats that state limits case by case. Both mark the limit as the case's own.
void set_own_time(Case& test, double seconds);
void set_own_memory(Case& test, double mebibytes);
// A limit that every case states alike becomes the problem's.
void lift_common_limits(Problem& problem);

// The points that HUSTOJ reads from the name of a case: 90 for "big[90]".
std::optional<std::int64_t> points_in_name(std::string_view name);

// Makes safe names that differ from one another.
class UniqueNames {
 public:
  std::string make(std::string_view wish);

 private:
  std::unordered_set<std::string> taken_;
};

// A problem with the folder's name and no cases yet.
Problem problem_in(const fs::path& folder, const fs::path& file);

}  // namespace gauntlet::formats
