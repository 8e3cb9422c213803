#include "compile/runtimes/screen.hpp"

#include <algorithm>

#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

// Code that cannot be read here.
bool is_compiled_code(const fs::path& name) {
  static const std::vector<std::string> endings = split_words(".class .jar .pyc .so .zip");
  return has(endings, lowercase(name.extension().native()));
}

}  // namespace

Reach reach_of(source::Runtime runtime, const source::Sources& sources) {
  if (runtime == source::Runtime::none) return Reach::more;
  // The files are read as one text, because a class in one may be put into a set in another.
  std::string text;
  for (const auto& [name, bytes] : sources.files) {
    if (is_compiled_code(name)) return Reach::more;
    const std::string ending = lowercase(fs::path(name).extension().native());
    if (name == sources.main || ending == ".py" || ending == ".java") text.append(bytes) += "\n\n";
  }
  // Python treats odd bytes in a file in another way than in a string.
  if (!is_valid_utf8(text) || text.find('\0') != std::string::npos) return Reach::more;
  if (contains(text, "/dev/") || contains(text, "/proc/")) return Reach::more;
  return runtime == source::Runtime::jvm ? reach_of_java(text) : reach_of_python(text, sources);
}

}  // namespace gauntlet::compile
