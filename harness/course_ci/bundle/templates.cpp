#include "course_ci/bundle/templates.hpp"

#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

// Replaces each @KEY@ by its value. It works in one pass, so that a value is never searched for
// keys.
std::string fill_in(std::string_view text, const std::map<std::string, std::string>& values) {
  std::string filled;
  for (std::size_t at = 0; (at = text.find('@')) != std::string_view::npos;) {
    filled += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::size_t end = text.find('@');
    const auto value = values.find(std::string(text.substr(0, end)));
    if (end == std::string_view::npos || value == values.end()) {
      filled += '@';
    } else {
      filled += value->second;
      text.remove_prefix(end + 1);
    }
  }
  return filled.append(text);
}

void copy_filled_in(const fs::path& folder, const fs::path& out,
                    const std::map<std::string, std::string>& values) {
  for (const fs::path& name : files_below(folder)) {
    if (fs::exists(out / name)) continue;
    const std::string text = fill_in(read_file(folder / name), values);
    write_file_atomically(out / name, text);
    if (text.starts_with("#!")) fs::permissions(out / name, fs::perms{0755});
  }
}

}  // namespace

fs::path templates_folder() {
  fs::path folder = data_folder() / "ci/templates";
  if (fs::is_directory(folder)) return folder;
  throw InputError(folder, "is missing, so this copy of Gauntlet can only judge",
                   "Use a full installation, not the copy in a student's repository.");
}

void write_template(const std::string& name, const fs::path& out,
                    const std::map<std::string, std::string>& values) {
  copy_filled_in(templates_folder() / name, out, values);
  if (fs::exists(templates_folder() / name / ".github")) {
    copy_filled_in(data_folder() / ".github/actions", out / ".github/actions", {});
  }
}

}  // namespace gauntlet::course_ci
