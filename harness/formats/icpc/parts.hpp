// The steps of reading an ICPC package.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/format.hpp"
#include "formats/icpc/icpc.hpp"
#include "formats/reading.hpp"

namespace gauntlet::formats {

struct IcpcPackage {
  Problem problem;
  PackageChecks checks;
  fs::path scratch;
  Diagnostics faults;

  bool legacy = true;
  bool scoring = false;
  bool validator_scores = false;  // legacy's `validation: custom score`
  std::vector<std::string> validator_flags;
  std::map<std::string, std::string> constants;  // "{{name}}" → value
  std::vector<fs::path> bad_links;               // in parts that decide no grade

  const fs::path& folder() const { return problem.folder; }
  void warn(const fs::path& file, std::string cause, std::string remedy);
  bool has_bad_link(const fs::path& part) const;
  void warn_obsolete(const Setting& setting);
  std::string with_constants(std::string_view text) const;
  // The program itself, or a copy with its constants filled in and its links followed.
  fs::path stage(const fs::path& program) const;
};

// The entries of a folder of programs, but for its README, templates and backups.
std::vector<fs::path> programs_in(const fs::path& folder);
// Gauntlet's name for one of the format's language codes.
std::string language_of_code(const std::string& code);

// What the default output validator does with these arguments. `file` is where they come from.
Comparison default_validation(const std::vector<std::string>& arguments, const fs::path& file);

// problem.yaml, the limits and the output validator.
void read_icpc_settings(IcpcPackage& package);

// A folder below data/.
struct DataFolder {
  std::string name;  // from data/
  fs::path path;
  std::optional<Setting> settings;
  std::vector<PackageCase> cases;
  std::vector<DataFolder> folders;  // only those with cases in or below them

  const Setting* find(std::string_view key) const {
    return settings ? settings->find(key) : nullptr;
  }
};

// data/ with its sample and secret folders. The validators' own test data goes to `checks`.
DataFolder read_icpc_data(IcpcPackage& package);
// Turns the folders into the problem's groups and its rule for the total.
void read_icpc_groups(IcpcPackage& package, const DataFolder& data);
void read_legacy_scoring(IcpcPackage& package, const DataFolder& data);
// The cases in and below the folder, in the order of their names. It has no points yet.
Group group_of_folder(IcpcPackage& package, const DataFolder& folder, std::string name);
// Says what each case's score is out of.
void set_case_scores(Group& group, const CheckerScores& scores);
void warn_unbounded(IcpcPackage& package, const DataFolder& folder);

void read_icpc_submissions(IcpcPackage& package);

void write_icpc(const ExportJob& job, bool legacy);

}  // namespace gauntlet::formats
