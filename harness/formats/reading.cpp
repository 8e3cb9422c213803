#include "formats/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "embedded/unbuffered.c.hpp"
#include "source/language.hpp"
#include "source/litter.hpp"
#include "support/encoding/decode.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

std::string remedy_for_missing(const fs::path& path) {
  std::vector<std::string> neighbours;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(path.parent_path(), error)) {
    neighbours.push_back(entry.path().filename());
  }
  const std::string nearest = suggest(path.filename().string(), neighbours);
  return nearest.ends_with('?') ? nearest : "Create it, or give its path from this file's folder.";
}

}  // namespace

std::string read_settings_text(const fs::path& file, std::size_t limit) {
  const std::string bytes = read_user_file(file, limit);
  return decode(bytes).value_or(Decoded{bytes}).text;
}

Setting load_foreign_yaml(const fs::path& file, std::vector<Diagnostic>& warnings) {
  return Setting::parse(read_settings_text(file, 16 * kMebibyte), file, {},
                        [&](const std::string& /*key*/, const Diagnostic& fault) {
                          warnings.push_back(fault);
                          warnings.back().remedy = "The last one counts. Remove the other.";
                          return true;
                        });
}

bool is_safe_name(std::string_view name) {
  return !name.empty() && name.size() <= 200 && name.front() != '.' && name.front() != ' ' &&
         std::ranges::none_of(
             name, [](unsigned char c) { return c < ' ' || c == 0x7F || c == '/' || c == '\\'; });
}

std::string read_name(const Setting& setting) {
  if (!is_safe_name(setting.text())) {
    setting.fail(fmt::format("'{}' cannot be a name, since it must serve as a file's name",
                             excerpt(setting.text(), 60)),
                 kSafeNameRemedy);
  }
  return setting.text();
}

std::vector<std::string> read_arguments(const Setting& setting) {
  return setting.is_scalar() ? split_words(setting.text()) : setting.texts();
}

double read_limit(const Setting& setting, double most) {
  setting.positive_number();
  if (setting.number() > most) {
    setting.fail(fmt::format("'{}' must be at most {}", setting.key(), format_number(most)),
                 "Check the unit: times are in seconds and sizes in MiB.");
  }
  return setting.number();
}

double read_amount(const Setting& setting) {
  const double amount = setting.number();
  if (amount < 0 || amount > kMostPoints) {
    setting.fail(fmt::format("'{}' must be from 0 to 10^12", setting.key()), "Change the number.");
  }
  return amount;
}

fs::path read_path(const Setting& setting, const fs::path& folder, bool may_be_folder) {
  const std::string written = replace_all(setting.text(), "\\", "/");
  if (written.empty() || written.find('\0') != std::string::npos) {
    setting.fail("this is not a path", "Name a file.");
  }
  fs::path path = folder / written;
  if (contains(written, "./") || written.ends_with('.')) path = path.lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::exists(status)) {
    setting.fail(fmt::format("'{}' does not exist", excerpt(written, 200)),
                 remedy_for_missing(path));
  }
  if (!fs::is_regular_file(status) && !(may_be_folder && fs::is_directory(status))) {
    setting.fail(fmt::format("'{}' is not a file", written), "Name an ordinary file.");
  }
  return path;
}

fs::path read_inner_file(const Setting& setting, const fs::path& folder) {
  fs::path path = read_path(setting, folder, false);
  if (!is_inner_file(path, folder)) {
    setting.fail(fmt::format("'{}' is outside the problem", setting.text()), "Copy it inside.");
  }
  return path;
}

bool is_inner_file(const fs::path& file, const fs::path& folder) {
  std::error_code missing;
  return fs::is_regular_file(file, missing) &&
         is_within(fs::canonical(file), fs::canonical(folder));
}

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!is_there(folder) || !fs::is_directory(folder)) return entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (!source::is_system_litter(entry.path().filename().native())) entries.push_back(entry);
  }
  std::ranges::sort(entries, {}, &fs::path::native);
  return entries;
}

std::string yaml_name_meant(const fs::path& file) {
  fs::path name = lowercase(file.filename().native());
  if (name.extension() == ".txt") name = name.stem();
  if (name.extension() != ".yaml" && name.extension() != ".yml") return "";
  return name.replace_extension(".yaml");
}

void refuse_misnamed_settings(const fs::path& folder) {
  for (const std::string right : {"gauntlet.yaml", "problem.yaml", "config.yaml"}) {
    if (is_there(folder / right)) continue;
    for (const fs::path& entry : entries_of(folder)) {
      // Luogu's settings are config.yml.
      if (yaml_name_meant(entry) != right || entry.filename() == "config.yml") continue;
      throw InputError(entry, "is not read under this name", "Rename it to " + right + ".");
    }
  }
}

void allow_scripts_if_listed(Problem& problem) {
  const auto is_listed = [&](const char* name) { return has(problem.languages, name); };
  if (std::ranges::any_of(std::array{"bash", "lua", "perl", "php", "ruby"}, is_listed)) {
    problem.languages.emplace_back("script");
  }
}

fs::path new_folder_in(const fs::path& scratch) {
  std::string pattern = fs::canonical(scratch) / "problem-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw_errno("make a folder in " + scratch.string());
  return pattern;
}

std::string program_ending(const std::string& language) {
  const std::vector<source::Language> languages = source::load_languages();
  const source::Language* const found = source::language_named(languages, language);
  return found == nullptr || source::is_little_known(found->family) ? ""
                                                                    : found->extensions.front();
}

fs::path write_embedded_program(const fs::path& stem, const std::string& language,
                                std::string_view source) {
  if (program_ending(language).empty()) {
    throw unsupported("", "a checker in the language " + language);
  }
  fs::path file = stem.string() + program_ending(language);
  write_file(file, source);
  return file;
}

bool is_in_common_language(const fs::path& file) {
  const std::vector<source::Language> languages = source::load_languages();
  const source::Language* const found = source::language_of_file(languages, file);
  return found != nullptr && !source::is_little_known(found->family);
}

fs::path staged_copy(const fs::path& folder, const std::vector<fs::path>& files, fs::path target) {
  fs::create_directories(target);
  for (const fs::path& file : files) Content::of_file(folder / file).write_to(target / file);
  return target;
}

void make_unbuffered(Problem& problem, const fs::path& scratch, const std::string& redirection) {
  const fs::path stem = new_folder_in(scratch) / "gauntlet_unbuffered";
  for (const char* language : {"c", "cpp"}) {
    problem.provide[language].push_back(
        write_embedded_program(stem, language, embedded::unbuffered_c));
  }
  problem.defaults.run.shell_line = "PYTHONUNBUFFERED=1 exec {program}" + redirection;
}

void write_program_file(const fs::path& file, std::string_view bytes) {
  write_file(file, bytes);
  if (bytes.starts_with("#!") || file.filename() == "build" || file.filename() == "run") {
    fs::permissions(file, fs::perms{0755});
  }
}

void refuse_feature(const Setting& setting, const std::string& feature) {
  const Diagnostic refusal = unsupported("", feature).diagnostics().front();
  setting.fail(refusal.cause, refusal.remedy);
}

InputError unsupported(const fs::path& file, const std::string& feature) {
  return {file, "not supported: " + feature,
          "Ignoring it would change grades. Remove it, or judge this problem elsewhere."};
}

void set_own_time(Case& test, double seconds) {
  test.limits.time_seconds = seconds;
  test.origin.own_time = true;
}

void set_own_memory(Case& test, double mebibytes) {
  test.limits.memory_mib = mebibytes;
  test.origin.own_memory = true;
}

void lift_common_limits(Problem& problem) {
  const auto common = [&](bool Origin::* is_own, double Limits::* limit) {
    std::set<std::optional<double>> all;
    for (const Group& group : problem.groups) {
      for (const Case& test : group.cases) {
        all.insert(test.origin.*is_own ? std::optional(test.limits.*limit) : std::nullopt);
      }
    }
    return all.size() == 1 ? *all.begin() : std::nullopt;
  };
  override_limits(problem, common(&Origin::own_time, &Limits::time_seconds),
                  common(&Origin::own_memory, &Limits::memory_mib));
}

std::optional<std::int64_t> points_in_name(std::string_view name) {
  const std::size_t open = name.find('[');
  const std::size_t close = name.find(']', open);
  if (open == 0 || close == std::string_view::npos || !is_digit(name[open + 1])) {
    return std::nullopt;
  }
  return parse_integer(name.substr(open + 1, close - open - 1));
}

std::string UniqueNames::make(std::string_view wish) {
  std::string safe = excerpt(wish, 180);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < ' ' || c == 0x7F || c == '/' || c == '\\'; }, '-');
  if (!is_safe_name(safe)) safe.insert(0, "_");
  std::string name = safe;
  for (int copy = 2; !taken_.insert(name).second; ++copy) name = fmt::format("{}-{}", safe, copy);
  return name;
}

Problem problem_in(const fs::path& folder, const fs::path& file) {
  const std::string name = folder.filename();
  return {.name = name, .title = name, .folder = folder, .file = file};
}

}  // namespace gauntlet::formats
