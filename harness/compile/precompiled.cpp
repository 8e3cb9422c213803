#include "compile/precompiled.hpp"

#include "source/code.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

// The language table's commands write these two: the first with .gch after its name.
constexpr const char* kAllHeaders = "bits/stdc++.h";
constexpr const char* kCommonObject = "common-libc.o";

// It saves loading what only -flto needs, and changes no byte of the program.
constexpr const char* kNoLinkerPlugin = "-fno-use-linker-plugin";

// Add only a header whose operators, `swap` and specialisations are all for its own types.
constexpr const char* kCommonIncludes = R"(#include <iostream>
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <vector>
)";

// A precompiled header does not hold the templates that its inline functions use, so g++ makes them
// again for each program. Most are for the special functions of <cmath>, such as `legendre`. These
// are left out, and a program that names one does not get the common headers.
constexpr const char* kSpecialFunctions = "bits/specfun.h";
constexpr const char* kWithoutSpecialFunctions = "#define _GLIBCXX_BITS_SPECFUN_H 1\n";
// The next most are for wide strings, which this makes beforehand. The same for std::string would
// change the order of a program's functions.
constexpr const char* kWideStrings = R"(#if __cpp_lib_constexpr_string >= 201907L
static_assert([](auto... letters) {
  return ([](auto letter) {
    const decltype(letter) text[40] = {letter};
    std::basic_string<decltype(letter)> one(text, 40), other(text, 1);
    return one.length() > other.length() && one.data() != nullptr;
  }(letters) && ...);
}(L'a', u8'a', u'a', U'a'));
#endif
)";

}  // namespace

// How to make one part with the language's `precompile` command.
struct PrecompiledParts::Recipe {
  std::string source;
  // The compiler reads this in place of a precompiled header that it cannot use.
  std::string fallback;
  std::vector<std::string> more_arguments;
};

bool PrecompiledPart::may_have_shown(bool failed, std::string_view compiler_output) const {
  if (is_for_linking) {
    return contains(compiler_output, kCommonObject) || contains(compiler_output, "collect2");
  }
  // A message about a header says by which lines it was included.
  return failed || contains(compiler_output, "include");
}

std::optional<PrecompiledPart> PrecompiledParts::part_for(const Compilation& job) {
  // A part fits only the options that it was made with.
  if (job.language.precompile.empty() || job.by_make || !job.flags.empty() ||
      contains(job.toolchain.version, "clang")) {
    return std::nullopt;
  }
  const std::optional<PrecompiledPart> part =
      job.language.family == source::Family::c ? library_for(job) : headers_for(job);
  return part && !part->folder.empty() ? part : std::nullopt;
}

// One object is linked in half the time of the hundreds that it is made of. It changes the layout
// of the program, so it is made at the first request, and all threads wait for it.
std::optional<PrecompiledPart> PrecompiledParts::library_for(const Compilation& job) {
  // If a program defines a name of the library's, the link fails and is done again the plain way.
  // But a weak definition would lose without a word.
  if (!job.toolchain.links_statically || !has(job.language.static_flags, "-static") ||
      job.links_dynamically || job.sources.mentions("weak")) {
    return std::nullopt;
  }
  // The start files bring this function. Without them, the library's own would be picked.
  const Recipe recipe{.source = "__attribute__((weak)) void _dl_relocate_static_pie(void) {}\n"};
  return PrecompiledPart{make(job, recipe),
                         {kNoLinkerPlugin, "-Xlinker", std::string("{program}/") + kCommonObject},
                         true};
}

std::optional<PrecompiledPart> PrecompiledParts::headers_for(const Compilation& job) {
  if (job.units.size() != 1) return std::nullopt;
  const std::string& text = job.sources.files.at(job.units.front());
  if (source::Code(text, source::Syntax::c).reads(0, {"#", "include", "<bits/stdc++.h>"})) {
    if (!is_in_demand(job, kAllHeaders)) return std::nullopt;
    const Recipe recipe{"#include <bits/stdc++.h>\n", "#include_next <bits/stdc++.h>\n"};
    return PrecompiledPart{make_unless_begun(job, recipe), {kNoLinkerPlugin, "-I{program}"}};
  }
  // -include would reach the source of the batch server too.
  if (job.serves_batches) return std::nullopt;
  const LeadingIncludes leading = leading_includes(text);
  if (!has(leading.headers, "iostream") || !is_in_demand(job, "iostream")) return std::nullopt;
  const HeaderNames* names = names_in_common_headers(job);
  const bool takes_all =
      names != nullptr && !names->could_notice_others(leading.headers, leading.rest);
  const std::string includes =
      takes_all ? std::string(kWithoutSpecialFunctions) + kCommonIncludes : "#include <iostream>\n";
  return PrecompiledPart{make_unless_begun(job, {includes + kWideStrings, includes}),
                         {kNoLinkerPlugin, "-include", std::string("{program}/") + kAllHeaders}};
}

const HeaderNames* PrecompiledParts::names_in_common_headers(const Compilation& job) {
  const std::scoped_lock lock(names_mutex_);
  const auto [names, is_new] = names_.try_emplace(key_of(job, "names"));
  if (is_new) {
    const fs::path folder = make(job, {kCommonIncludes, "", {"-E", "-dD", "-dI"}});
    const fs::path listing = folder / (std::string(kAllHeaders) + ".gch");
    if (!folder.empty() && fs::exists(listing)) {
      names->second.emplace(read_file(listing), kSpecialFunctions);
    }
  }
  return names->second ? &*names->second : nullptr;
}

// Precompiling costs as much as three or four compilations, so it waits for a few requests.
bool PrecompiledParts::is_in_demand(const Compilation& job, const std::string& header) {
  constexpr std::size_t kRequestsBeforeMaking = 2;
  const std::string key = key_of(job, "requests for " + header);
  const std::scoped_lock lock(mutex_);
  const std::string tally = store_.read(key).value_or("");
  if (tally.size() >= kRequestsBeforeMaking) return true;
  store_.write(key, tally + "|");
  return false;
}

// No thread waits for another: it compiles the plain way meanwhile, which gives the same program.
fs::path PrecompiledParts::make_unless_begun(const Compilation& job, const Recipe& recipe) {
  const std::string key = key_of(job, recipe.source);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto [known, is_new] = folders_.try_emplace(key); !is_new) return known->second;
  }
  fs::path folder = make(job, recipe);
  const std::scoped_lock lock(mutex_);
  return folders_[key] = std::move(folder);
}

fs::path PrecompiledParts::make(const Compilation& job, const Recipe& recipe) {
  source::Language language = job.language;
  language.compile = language.precompile;
  for (const std::string& word : recipe.more_arguments) language.compile.push_back(word);
  language.keep_sources = true;
  const source::Sources sources{
      .files = {{"all.h", recipe.source}, {kAllHeaders, recipe.fallback}, {".out/bits/.keep", ""}}};
  const Build built =
      compile(store_, sandbox_,
              {language, job.toolchain, sources, {"all.h"}, {}, {.compile_seconds = 120}});
  return built.program ? built.program->folder : fs::path();
}

std::string PrecompiledParts::key_of(const Compilation& job, const std::string& name) const {
  Key key;
  key.add("precompiled").add(job.toolchain.identity).add_all(job.language.precompile);
  return key.add(store_.edition()).add(name).hex();
}

}  // namespace gauntlet::compile
