#include "compile/toolchains.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "exec/sandbox/child_process.hpp"
#include "exec/sandbox/visibility.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

std::string ask_tool(const fs::path& tool, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), tool);
  const exec::ToolResult answer = exec::run_tool(arguments);
  if (answer.exit_code != 0) return "";
  const std::string_view text = trim(answer.output.empty() ? answer.error_output : answer.output);
  return std::string(text.substr(0, text.find('\n')));
}

// The real tool behind a candidate, or an empty path if it cannot be used. A version manager's shim
// is slow and needs the teacher's home, so it is asked for the real tool once, outside the sandbox.
fs::path real_tool_of(const source::Language& language, const fs::path& candidate) {
  fs::path real = fs::canonical(candidate);
  if (real.filename() == "ccache" || real.filename() == "sccache") return {};
  // Some tools act on the name that they are called by, so a link in the system's folders is kept.
  if (exec::is_system_path(candidate) && exec::is_system_path(real)) return candidate;
  if (language.locate.empty()) return real;
  const std::string answer = ask_tool(candidate, language.locate);
  std::error_code missing;
  return answer.empty() ? "" : fs::canonical(replace_all(language.located, "{}", answer), missing);
}

// What a tool outside the system's folders needs to see: its installation, but never a whole home.
std::vector<fs::path> installation_of(const fs::path& tool_folder) {
  if (tool_folder == "/usr/bin" || tool_folder == "/usr/local/bin") return {};
  if (tool_folder.filename() != "bin") return {tool_folder};
  const fs::path prefix = tool_folder.parent_path();
  const fs::path home = environment_variable("HOME").value_or("/");
  if (is_within(home / ".local", prefix)) return {tool_folder, prefix / "lib"};
  return {prefix};
}

// Adds the stamps of a file, or of all that is in a folder. Of a huge folder, only the upper levels
// are looked at.
void add_stamps(Key& key, const fs::path& top) {
  constexpr std::size_t kMostPaths = 20000;
  std::vector<fs::path> paths = {top};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    key.add(paths[i].native()).add(stamp_of(paths[i]));
    if (paths.size() > kMostPaths) continue;
    std::error_code not_a_folder;
    const std::set<fs::path> inside(fs::directory_iterator(paths[i], not_a_folder), {});
    paths.insert(paths.end(), inside.begin(), inside.end());
  }
}

}  // namespace

const std::vector<source::Language>& Toolchains::languages() {
  const std::lock_guard lock(mutex_);
  if (languages_.empty()) languages_ = source::load_languages();
  return languages_;
}

const Toolchain& Toolchains::find(const source::Language& language) {
  const std::lock_guard lock(mutex_);
  if (const auto known = found_.find(language.name); known != found_.end()) return known->second;
  for (const std::string& name : language.tool) {
    for (const fs::path& candidate : exec::find_on_path(name)) {
      const fs::path tool = real_tool_of(language, candidate);
      if (tool.empty() || !sandbox_.can_reach(tool)) continue;
      return found_[language.name] = probe(language, tool);
    }
  }
  throw MissingToolchain(fmt::format(
      "{} needs {}, which is not on PATH. Install it{}.", language.title,
      join(language.tool, " or "),
      language.package.empty() ? "" : " (on Debian: apt install " + language.package + ")"));
}

Toolchain Toolchains::probe(const source::Language& language, const fs::path& tool) {
  const fs::path real = fs::canonical(tool);
  Toolchain toolchain{.tool = tool, .tool_folder = real.parent_path()};
  toolchain.readable = installation_of(toolchain.tool_folder);
  Key files;
  files.add(real.native()).add(stamp_of(real));
  for (const fs::path& folder : toolchain.readable) {
    files.add(exec::software_below(folder.filename() == "bin" ? folder.parent_path() : folder));
  }
  for (const std::string& pattern : language.readable) {
    for (const fs::path& path : matching_paths(pattern)) {
      toolchain.readable.push_back(path);
      add_stamps(files, path);
    }
  }
  const std::string stamp = files.add(sandbox_.conditions(toolchain.readable)).hex();

  const std::string key =
      Key().add("probe").add(stamp).add_all(language.version).add_all(language.static_needs).hex();
  std::optional<std::string> findings = store_.read(key);
  if (!findings) {
    const bool has_archives =
        std::ranges::all_of(language.static_needs, [&](const std::string& name) {
          return ask_tool(tool, {"-print-file-name=" + name}).starts_with('/');
        });
    findings = (has_archives ? "+" : "-") + ask_tool(tool, language.version);
    store_.write(key, *findings);
  }
  toolchain.links_statically = findings->starts_with('+');
  toolchain.version = findings->substr(1);
  toolchain.fault_record = "fault of " + stamp;
  toolchain.identity =
      Key().add(stamp).add(*findings).add(store_.read(toolchain.fault_record).value_or("")).hex();
  return toolchain;
}

}  // namespace gauntlet::compile
