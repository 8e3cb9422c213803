#include "compile/c_programs.hpp"

#include <algorithm>

#include "exec/sandbox/child_process.hpp"
#include "exec/sandbox/visibility.hpp"
#include "source/code.hpp"
#include "source/file_kinds.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

template <typename Test>
bool any_c_code(const source::Sources& sources, const Test& test) {
  return std::ranges::any_of(sources.files, [&](const auto& file) {
    return source::is_c_family_file(file.first) &&
           test(source::Code(file.second, source::Syntax::c));
  });
}

}  // namespace

bool any_c_code_has(const source::Sources& sources, std::initializer_list<std::string_view> texts) {
  return any_c_code(sources, [&](const source::Code& code) { return code.has(texts); });
}

bool has_global_named_like_libc(const source::Sources& sources) {
  return any_c_code(sources, [](const source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].in_directive) continue;
      if (code.is_any(i, {"{", "("})) i = code.closing(i);
      if (code.is_any(i + 1, {"[", ",", ";", "="}) &&
          code.is_any(i, {"read", "write", "close", "open", "free", "exit", "abort", "time",
                          "signal", "getc", "putc"})) {
        return true;
      }
    }
    return false;
  });
}

bool looks_like_cpp(const source::Sources& sources) {
  return any_c_code(sources, [](const source::Code& code) {
    return code.has({"using", "namespace"}) || code.has({"<iostream>"}) || code.has({"<cstdio>"}) ||
           code.has({"<bits/stdc++.h>"});
  });
}

bool has_makefile(const Compilation& job) {
  return source::is_c_or_cpp(job.language.family) &&
         std::ranges::any_of(job.sources.files,
                             [](const auto& file) { return source::is_makefile(file.first); });
}

source::Language language_of_makefile(const Compilation& job) {
  for (const fs::path& make : exec::find_on_path("make")) {
    if (!exec::is_system_path(make)) continue;
    source::Language language = job.language;
    language.compile = {make, "--silent"};
    return language;
  }
  throw MissingToolchain("a Makefile needs make. Install it (on Debian: apt install make).");
}

bool is_c_helper(const Compilation& job, const std::string& unit) {
  return job.language.family == source::Family::cpp && unit.ends_with(".c") &&
         unit != job.sources.main;
}

bool calls_c_helpers(const Compilation& job) {
  return std::ranges::any_of(job.units,
                             [&](const std::string& unit) { return is_c_helper(job, unit); }) &&
         any_c_code_has(job.sources, {"extern", "\"C\""});
}

source::Language language_with_c_helpers(const Compilation& job) {
  source::Language language = job.language;
  std::vector<std::string>& words = language.compile;
  std::replace(words.begin(), words.end(), std::string("{sources}"), std::string(kMixedSources));
  // g++ ignores a C++ standard when it compiles C, but clang refuses it.
  if (contains(job.toolchain.tool.filename().string(), "clang")) {
    std::erase_if(words, [](const std::string& word) { return word.starts_with("-std="); });
  }
  return language;
}

void drop_build_products(source::Sources& sources) {
  std::erase_if(sources.files, [](const auto& file) {
    const std::string extension = fs::path(file.first).extension();
    const bool is_binary = file.second.find('\0') != std::string::npos;
    return file.second.starts_with("\177ELF") || extension == ".o" ||
           (extension.empty() && is_binary);
  });
}

}  // namespace gauntlet::compile
