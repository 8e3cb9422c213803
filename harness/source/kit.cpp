#include "source/kit.hpp"

#include "support/hash.hpp"
#include "support/installation.hpp"

namespace gauntlet::source {

const Sources& generator_kit() {
  static const Sources kit = [] {
    const fs::path folder = data_folder() / "generators" / "kit";
    Sources headers = fs::is_directory(folder) ? read_sources(folder) : Sources{};
    std::erase_if(headers.files, [](const auto& file) { return file.first.ends_with(".cpp"); });
    return headers;
  }();
  return kit;
}

std::string trusted_program_hash(const fs::path& path, const Sources& sources) {
  Key key;
  key.add(path.extension().string()).add(sources.hash());
  if (uses_kit(sources)) key.add(generator_kit().hash());
  return key.hex();
}

}  // namespace gauntlet::source
